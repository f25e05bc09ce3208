#define STRING_STREAM(name, Stream) \
    struct name : __string_stream<Stream> { \
        name() : __string_stream<Stream>("", 0) {} \
        explicit name(int mode) : __string_stream<Stream>("", mode) {} \
        explicit name(const string& text, int mode = 0) : __string_stream<Stream>(text, mode) {} \
    };

namespace std {
template <class Stream> struct __string_stream : __owning<Stream> {
    string __characters;
    bool __starts_at_end;
    __string_stream(const string& text, int mode) : __starts_at_end(mode & (ios::ate | ios::app)) {
        this->__buffer.__string = &__characters;
        str(text);
    }
    __string_stream(__string_stream&& other) : __string_stream("", 0) { *this = std::move(other); }
    __string_stream& operator=(__string_stream&& other) {
        this->__take_over(other);
        __characters = std::move(other.__characters);
        __starts_at_end = other.__starts_at_end;
        return *this;
    }
    string str() const { return __characters; }
    void str(const string& text) {
        __characters = text;
        this->__buffer.__read_at = 0;
        this->__buffer.__write_at = __starts_at_end ? text.size() : 0;
    }
};
STRING_STREAM(istringstream, istream)
STRING_STREAM(ostringstream, ostream)
STRING_STREAM(stringstream, iostream)
}
