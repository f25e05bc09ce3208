#define FILE_STREAM(name, Stream, always, usual) \
    struct name : __file_stream<Stream> { \
        name() {} \
        explicit name(const char* path, int mode = usual) { open(path, mode); } \
        explicit name(const string& path, int mode = usual) { open(path, mode); } \
        void open(const string& path, int mode = usual) { __open(path.c_str(), mode | always); } \
    };

namespace std {
// What fopen calls a mode, or null if it is none.
inline const char* __file_mode(int mode) {
    switch (mode & (ios::in | ios::out | ios::trunc | ios::app)) {
    case ios::in: return "r";
    case ios::out: case ios::out | ios::trunc: return "w";
    case ios::app: case ios::out | ios::app: return "a";
    case ios::in | ios::out: return "r+";
    case ios::in | ios::out | ios::trunc: return "w+";
    case ios::in | ios::app: case ios::in | ios::out | ios::app: return "a+";
    default: return nullptr;
    }
}

template <class Stream> struct __file_stream : __owning<Stream> {
    __file_stream() {}
    __file_stream(__file_stream&& other) : __owning<Stream>() { this->__take_over(other); }
    __file_stream& operator=(__file_stream&& other) {
        if (is_open()) close();
        this->__take_over(other);
        return *this;
    }
    ~__file_stream() { if (is_open()) fclose(this->__buffer.__file); }

    bool is_open() const { return this->__buffer.__file; }
    void close() {
        if (is_open()) fclose(std::exchange(this->__buffer.__file, nullptr));
        else this->setstate(ios::failbit);
    }
    void __open(const char* path, int mode) {
        FILE* file = is_open() || !__file_mode(mode) ? nullptr : fopen(path, __file_mode(mode));
        if (!file) return this->setstate(ios::failbit);
        if (mode & ios::ate) fseek(file, 0, SEEK_END);
        this->__buffer.__file = file;
        this->clear();
    }
};
FILE_STREAM(ifstream, istream, ios::in, ios::in)
FILE_STREAM(ofstream, ostream, ios::out, ios::out)
FILE_STREAM(fstream, iostream, 0, ios::in | ios::out)
}
