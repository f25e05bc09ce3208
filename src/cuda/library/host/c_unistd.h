// unistd.h and getopt.h.
#define no_argument 0
#define required_argument 1
#define optional_argument 2
#define F_OK 0
#define R_OK 4
#define W_OK 2
#define LC_NUMERIC 1
#define LC_ALL 6

typedef int pid_t;
inline pid_t getpid() { return 4242; }
inline int getpagesize() { return 4096; }
inline int unlink(const char* path) { return remove(path); }
inline int access(const char* path, int) {
    FILE* stream = fopen(path, "r");
    return stream ? fclose(stream) : -1;
}
// A path may have any folders, so none need be made.
inline int mkdir(const char*, unsigned) { return 0; }
inline char* basename(const char* path) {
    char* slash = strrchr(path, '/');
    return slash ? slash + 1 : (char*)path;
}
// Only the plain locale is installed.
inline char* setlocale(int, const char* name) {
    return !name || !*name || strcmp(name, "C") == 0 ? (char*)"C" : nullptr;
}

struct option { const char* name; int has_arg; int* flag; int val; };
char* optarg = nullptr;
int optind = 1;
int opterr = 1;
int optopt = '?';
// What is left of a group of letters, such as `-vq`.
const char* __option_letters = nullptr;
// The operands that were stepped over. They end up after the options.
int __first_operand = 1;
int __past_operands = 1;

// Moves the options that were read since in front of the operands that were stepped over.
inline void __move_operands_back(char** argv) {
    for (; __past_operands < optind; __past_operands++) {
        char* moved = argv[__past_operands];
        for (int at = __past_operands; at > __first_operand; at--) argv[at] = argv[at - 1];
        argv[__first_operand++] = moved;
    }
}

inline bool __names_operand(const char* word) { return word[0] != '-' || !word[1]; }

// False once no option is left.
inline bool __find_option(int argc, char** argv, bool stops_at_operand) {
    if (optind == 0) optind = 1;
    if (optind < __past_operands || optind == 1) __first_operand = __past_operands = optind;
    __move_operands_back(argv);
    while (!stops_at_operand && optind < argc && __names_operand(argv[optind])) optind++;
    __past_operands = optind;
    if (optind < argc && strcmp(argv[optind], "--") == 0) {
        optind++;
        __move_operands_back(argv);
    } else if (optind < argc && !__names_operand(argv[optind])) {
        return true;
    }
    optind = __past_operands = __first_operand;
    return false;
}

inline int __refuse_option(char** argv, const char* letters, const char* format, const char* name) {
    if (opterr && *letters != ':') fprintf(stderr, format, argv[0], name);
    return '?';
}

inline int __long_option(int argc, char** argv, const char* letters, const option* known, int* at) {
    char* name = argv[optind++] + 2;
    size_t length = strcspn(name, "=");
    const option* found = nullptr;
    int matches = 0;
    for (const option* each = known; each->name; each++) {
        if (strncmp(each->name, name, length) != 0) continue;
        found = each;
        matches = each->name[length] ? matches + 1 : 1;
        if (!each->name[length]) break;
    }
    optopt = matches == 1 ? found->val : 0;
    if (matches != 1) {
        const char* unknown = "%s: unrecognized option '--%s'\n";
        const char* ambiguous = "%s: option '--%s' is ambiguous\n";
        return __refuse_option(argv, letters, matches ? ambiguous : unknown, name);
    }
    if (name[length] && found->has_arg == no_argument) {
        const char* format = "%s: option '--%s' doesn't allow an argument\n";
        return __refuse_option(argv, letters, format, found->name);
    }
    if (name[length]) {
        optarg = name + length + 1;
    } else if (found->has_arg == required_argument && optind < argc) {
        optarg = argv[optind++];
    } else if (found->has_arg == required_argument) {
        __refuse_option(argv, letters, "%s: option '--%s' requires an argument\n", found->name);
        return *letters == ':' ? ':' : '?';
    }
    if (at) *at = found - known;
    if (!found->flag) return found->val;
    *found->flag = found->val;
    return 0;
}

inline int __short_option(int argc, char** argv, const char* letters) {
    char name[2] = {*__option_letters++, 0};
    char* rest = (char*)__option_letters;
    const char* found = name[0] == ':' ? nullptr : strchr(letters, name[0]);
    bool takes_argument = found && found[1] == ':';
    if (!*rest || takes_argument) {
        __option_letters = nullptr;
        optind++;
    }
    if (!found) {
        optopt = name[0];
        return __refuse_option(argv, letters, "%s: invalid option -- '%s'\n", name);
    }
    if (takes_argument && *rest) {
        optarg = rest;
    } else if (takes_argument && found[2] != ':' && optind < argc) {
        optarg = argv[optind++];
    } else if (takes_argument && found[2] != ':') {
        optopt = name[0];
        __refuse_option(argv, letters, "%s: option requires an argument -- '%s'\n", name);
        return *letters == ':' ? ':' : '?';
    }
    return name[0];
}

inline int getopt_long(int argc, char* const* words, const char* letters, const option* known,
                       int* at) {
    char** argv = (char**)words;
    bool stops_at_operand = *letters == '+';
    bool gives_operands = *letters == '-';
    if (stops_at_operand || gives_operands) letters++;
    optarg = nullptr;
    if (__option_letters) return __short_option(argc, argv, letters);
    if (gives_operands && optind > 0 && optind < argc && __names_operand(argv[optind])) {
        optarg = argv[optind++];
        return 1;
    }
    if (!__find_option(argc, argv, stops_at_operand)) return -1;
    if (known && argv[optind][1] == '-') return __long_option(argc, argv, letters, known, at);
    __option_letters = argv[optind] + 1;
    return __short_option(argc, argv, letters);
}
inline int getopt(int argc, char* const* argv, const char* letters) {
    return getopt_long(argc, argv, letters, nullptr, nullptr);
}
