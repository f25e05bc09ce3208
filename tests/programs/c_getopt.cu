#include <cstdio>
#include <getopt.h>
#include <unistd.h>

static int is_quiet = 0;
static const struct option known[] = {
    {"size", required_argument, NULL, 'n'},
    {"quiet", no_argument, &is_quiet, 1},
    {"level", optional_argument, NULL, 'l'},
    {NULL, 0, NULL, 0},
};

static void parse(const char* letters, const char** words) {
    int count = 0;
    while (words[count]) count++;
    optind = 0;
    int letter;
    while ((letter = getopt_long(count, (char**)words, letters, known, NULL)) != -1) {
        printf("%c=%s ", letter ? letter : '0', optarg ? optarg : "-");
    }
    printf("quiet %d, then", is_quiet);
    for (int i = optind; i < count; i++) printf(" %s", words[i]);
    printf("\n");
}

int main() {
    const char* mixed[] = {"p", "in", "-vn", "4", "out", "-n5", "-x", "-l", "--", "-v", NULL};
    parse("vn:l::", mixed);
    const char* spelt[] = {"p", "--size=3", "a", "--si", "9", "--quiet", "--level", "--no", NULL};
    parse("n:", spelt);
    const char* cut[] = {"p", "-v", "-n", NULL};
    parse(":vn:", cut);
    const char* ordered[] = {"p", "-v", "a", "-v", NULL};
    parse("+v", ordered);
}
