// What is thrown, where it is caught, and what is destroyed on the way.
#include <stdio.h>
struct Noisy {
    const char* name;
    ~Noisy() { printf("~%s ", name); }
};
struct Padding { long room = 0; };
struct Fault {
    int code;
    virtual const char* kind() const { return "fault"; }
};
struct Worse : Padding, Fault {
    Worse(int number) { code = number; }
    const char* kind() const { return "worse"; }
};
struct Other { virtual ~Other() {} };

int half(int n) {
    Noisy inner{"inner"};
    if (n < 0) throw Worse(n);
    if (n == 1) throw "one";
    return n % 2 ? throw n : n / 2;
}

int main() {
    for (int n = -1; n < 4; n++) {
        try {
            Noisy outer{"outer"};
            try {
                printf("%d ", half(n));
            } catch (Fault copy) {
                printf("%s ", copy.kind());
                throw;
            }
        } catch (const Fault& fault) {
            printf("%s %d", fault.kind(), fault.code);
        } catch (const char* text) {
            printf("%s", text);
        } catch (...) {
            printf("other");
        }
        printf("\n");
    }
    Other other;
    try {
        printf("%d\n", dynamic_cast<Fault&>(other).code);
    } catch (...) {
        printf("no fault\n");
    }
}
