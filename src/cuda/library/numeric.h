namespace std {
template <class A, class B> DC auto gcd(A first, B second) {
    decltype(first + second) a = first < 0 ? -first : first, b = second < 0 ? -second : second;
    while (b) { auto rest = a % b; a = b; b = rest; }
    return a;
}
template <class A, class B> DC auto lcm(A a, B b) {
    return a && b ? (a < 0 ? -a : a) / std::gcd(a, b) * (b < 0 ? -b : b) : 0;
}
template <class T> HD T* addressof(T& v) { return (T*)&reinterpret_cast<const volatile char&>(v); }
}
