// When objects are built and destroyed, by every way out of a scope.
#include <cstdio>

struct Loud {
    int id;
    Loud(int id) : id(id) { printf("+%d ", id); }
    Loud(const Loud& other) : id(other.id + 100) { printf("+%d ", id); }
    ~Loud() { printf("-%d ", id); }
    explicit operator bool() const { return id % 2; }
};

struct Pair {
    Loud first, second;
    Pair(bool fails) : first(1), second(fails ? throw 7 : 2) { printf("whole "); }
};

struct Parts { Loud first, second; };

struct Failure : Loud { using Loud::Loud; };

Loud named(int id) {
    Loud result(id), other(id + 1);
    return result;
}

int throws() { throw 1; }
int by_value(Loud taken) { return taken.id; }

void jumps() {
    for (int i = 0; i < 3; i++) {
        Loud round(i);
        if (i == 0) continue;
        Loud inner(10 + i);
        if (i == 2) break;
    }
    int turns = 0;
again:
    Loud kept(20 + turns);
    {
        Loud inner(30);
        if (++turns < 2) goto again;
        goto out;
    }
out:
    switch (turns) {
        case 1: int skipped[2];
        case 2: skipped[1] = 5; printf("%d ", skipped[1]);
    }
}

void passes_on() {
    Loud frame(40);
    try {
        Loud inner(41);
        throw Failure(42);
    } catch (int) {
        printf("wrong ");
    } catch (Loud& caught) {
        caught.id++;
        throw;
    }
}

int main() {
    jumps();
    puts("");
    { Loud made = named(1); printf("%d ", by_value(made)); }
    puts("");
    for (int i = 0; i < 2; i++) {
        if (Loud(i) && Loud(50)) printf("never ");
        const Loud& extended = i ? Loud(60) : Loud(61);
        printf("%d ", extended.id);
    }
    puts("");
    try { Pair good(false), bad(true); } catch (int code) { printf("caught %d ", code); }
    puts("");
    try { Parts good{3, 4}, bad{5, throws()}; } catch (int) { printf("caught "); }
    puts("");
    try { passes_on(); } catch (const Failure& caught) { printf("caught %d ", caught.id); }
    puts("");
    try { throw "text"; } catch (const char* text) { printf("%s ", text); }
    try { throw 2.5; } catch (int) { printf("wrong "); } catch (...) { printf("any "); }
    Loud grid[2][2] = {{1, 2}, {3, 4}};
}
