// stdio.h and errno.h. `printf` is a builtin. A stream is a number, and no memory lies behind it.
struct _IO_FILE;
typedef _IO_FILE FILE;
typedef long fpos_t;
#define stdin ((FILE*)1)
#define stdout ((FILE*)2)
#define stderr ((FILE*)3)
#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define PATH_MAX 4096
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

#define errno (*__errno_location())
#define EPERM 1
#define ENOENT 2
#define EINTR 4
#define EIO 5
#define EBADF 9
#define EAGAIN 11
#define ENOMEM 12
#define EACCES 13
#define EEXIST 17
#define EINVAL 22
#define EMFILE 24
#define ENOSPC 28
#define ESPIPE 29
#define EDOM 33
#define ERANGE 34

extern "C" int* __errno_location();
extern "C" void perror(const char* prefix);

extern "C" FILE* fopen(const char* path, const char* mode);
extern "C" FILE* freopen(const char* path, const char* mode, FILE* stream);
extern "C" FILE* tmpfile();
extern "C" int fclose(FILE* stream);
extern "C" int fflush(FILE* stream);
extern "C" int fseek(FILE* stream, long offset, int whence);
extern "C" long ftell(FILE* stream);
extern "C" int feof(FILE* stream);
extern "C" int ferror(FILE* stream);
extern "C" void clearerr(FILE* stream);
extern "C" int remove(const char* path);
extern "C" int rename(const char* from, const char* to);
inline int fseeko(FILE* stream, off_t offset, int whence) { return fseek(stream, offset, whence); }
inline off_t ftello(FILE* stream) { return ftell(stream); }
inline int fsetpos(FILE* stream, const fpos_t* place) { return fseek(stream, *place, SEEK_SET); }
inline int fgetpos(FILE* stream, fpos_t* place) {
    *place = ftell(stream);
    return *place < 0 ? -1 : 0;
}
inline void rewind(FILE* stream) {
    fseek(stream, 0, SEEK_SET);
    clearerr(stream);
}
// Every write arrives at once, so buffers change nothing.
inline void setbuf(FILE*, char*) {}
inline void setlinebuf(FILE*) {}
inline int setvbuf(FILE*, char*, int, size_t) { return 0; }

extern "C" size_t fread(void* to, size_t size, size_t count, FILE* stream);
extern "C" int fgetc(FILE* stream);
extern "C" int ungetc(int byte, FILE* stream);
extern "C" char* fgets(char* to, int size, FILE* stream);
extern "C" ssize_t getdelim(char** line, size_t* size, int delimiter, FILE* stream);
inline int getc(FILE* stream) { return fgetc(stream); }
inline int getchar() { return fgetc(stdin); }
inline ssize_t getline(char** line, size_t* size, FILE* stream) {
    return getdelim(line, size, '\n', stream);
}

extern "C" size_t fwrite(const void* from, size_t size, size_t count, FILE* stream);
extern "C" int fputc(int byte, FILE* stream);
extern "C" int fputs(const char* text, FILE* stream);
extern "C" int puts(const char* text);
inline int putc(int byte, FILE* stream) { return fputc(byte, stream); }
inline int putchar(int byte) { return fputc(byte, stdout); }

// A `va_list` is a pointer to the arguments.
extern "C" int fprintf(FILE* stream, const char* format, ...);
extern "C" int sprintf(char* to, const char* format, ...);
extern "C" int snprintf(char* to, size_t size, const char* format, ...);
extern "C" int asprintf(char** to, const char* format, ...);
extern "C" int vprintf(const char* format, const void* arguments);
extern "C" int vfprintf(FILE* stream, const char* format, const void* arguments);
extern "C" int vsprintf(char* to, const char* format, const void* arguments);
extern "C" int vsnprintf(char* to, size_t size, const char* format, const void* arguments);
extern "C" int vasprintf(char** to, const char* format, const void* arguments);

extern "C" int scanf(const char* format, ...);
extern "C" int fscanf(FILE* stream, const char* format, ...);
extern "C" int sscanf(const char* text, const char* format, ...);
extern "C" int vscanf(const char* format, const void* arguments);
extern "C" int vfscanf(FILE* stream, const char* format, const void* arguments);
extern "C" int vsscanf(const char* text, const char* format, const void* arguments);

// inttypes.h. Its macros for printing are predefined.
#define SCNd8 "hhd"
#define SCNd16 "hd"
#define SCNd32 "d"
#define SCNd64 "ld"
#define SCNi8 "hhi"
#define SCNi16 "hi"
#define SCNi32 "i"
#define SCNi64 "li"
#define SCNu8 "hhu"
#define SCNu16 "hu"
#define SCNu32 "u"
#define SCNu64 "lu"
#define SCNx8 "hhx"
#define SCNx16 "hx"
#define SCNx32 "x"
#define SCNx64 "lx"
