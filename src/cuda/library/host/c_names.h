// <cstdio>, <cstdlib> and their like give the C library's names to `std`.
namespace std {
using namespace __libc;
using ::memcpy;
using ::memset;
}
