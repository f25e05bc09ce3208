#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <strings.h>

static int sign(int x) { return (x > 0) - (x < 0); }

int main() {
    char text[32];
    strcpy(text, "one");
    strcat(text, ", two");
    strncat(text, ",,three and more", 7);
    printf("%s %zu %zu\n", text, strlen(text), strnlen(text, 4));
    printf("%s|%s|%s|%s\n",
           strchr(text, ','), strrchr(text, ','), strstr(text, "tw"), strpbrk(text, "wh"));
    printf("%d %d %s\n",
           strchr(text, 'z') == NULL, strstr(text, "onf") == NULL, strstr("aabaabaaac", "aabaaac"));
    printf("%zu %zu %d\n",
           strspn(text, "eno"), strcspn(text, " "), (int)((char*)memchr(text, 't', 32) - text));
    printf("%d %d %d ", sign(strcmp("a", "b")), sign(strcmp("ab", "a")), strncmp("abc", "abd", 2));
    printf("%d %d\n", strcasecmp("GPU", "gpu"), sign(memcmp("\xff", "\x01", 1)));

    char* copy = strdup(text);
    for (char* word = strtok(copy, ", "); word; word = strtok(NULL, ", ")) printf("<%s>", word);
    free(copy);
    char* rest = text;
    while (char* field = strsep(&rest, ",")) printf("[%s]", field);
    char padded[6];
    strncpy(padded, "ab", sizeof padded);
    printf("\n%s %d\n", padded, padded[5]);
    strcpy(text, "0123456789");
    memmove(text + 2, text, 5);
    memset(text, '-', 2);
    printf("%s %s\n", text, basename("data/in.txt"));

    int (*classes[])(int) = {isalpha, isdigit, isalnum, isspace, isupper, islower,
                             ispunct, isxdigit, isprint, isgraph, iscntrl, isblank};
    for (auto is_member : classes) {
        int sum = 0;
        for (int c = EOF; c < 256; c++) sum += is_member(c) ? c : 0;
        printf("%d ", sum);
    }
    printf("%c%c%c\n", toupper('a'), tolower('Q'), toupper('1'));
    printf("%d %d\n", std::fpclassify(1e-40f) == FP_SUBNORMAL, std::isnormal(1e-40));
}
