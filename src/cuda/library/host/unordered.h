// Unordered maps and sets. Programs print them, so they are walked in the order of GCC's library:
// the hashes, the numbers of buckets and the place of a new element are the same.
namespace std {
// MurmurHash64A.
inline size_t __hash_of_bytes(const void* bytes, size_t n) {
    constexpr size_t factor = 0xc6a4a7935bd1e995;
    size_t hash = 0xc70f6907 ^ n * factor;
    for (size_t at = 0; at < n; at += 8) {
        size_t word = 0;
        memcpy(&word, (const char*)bytes + at, n - at < 8 ? n - at : 8);
        if (n - at >= 8) word = (word * factor ^ word * factor >> 47) * factor;
        hash = (hash ^ word) * factor;
    }
    hash = (hash ^ hash >> 47) * factor;
    return hash ^ hash >> 47;
}
template <class T> struct hash {
    size_t operator()(const T& value) const {
        if constexpr (__is_base_of(__text, T))
            return __hash_of_bytes(value.data(), value.size());
        else if constexpr (is_floating_point_v<T>)
            return value ? __hash_of_bytes(&value, sizeof(T)) : 0;
        else
            return size_t(value);
    }
};

inline constexpr unsigned __bucket_counts[] = {
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89,
    97, 103, 109, 113, 127, 137, 139, 149, 157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293,
    313, 337, 359, 383, 409, 439, 467, 503, 541, 577, 619, 661, 709, 761, 823, 887, 953, 1031,
    1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971, 3209,
    3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273,
    11113, 12011, 12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411,
    30727, 33223, 35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779,
    85229, 92203, 99733, 107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409,
    218971, 236897, 256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881,
    520241, 562841, 608903, 658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821,
    1236397, 1337629, 1447153, 1565659, 1693859, 1832561, 1982627, 2144977, 2320627, 2510653,
    2716249, 2938679, 3179303, 3439651, 3721303, 4026031, 4355707, 4712381, 5098259, 5515729,
    5967347, 6456007, 6984629, 7556579, 8175383, 8844859, 9569143, 10352717, 11200489, 12117689,
    13109983, 14183539, 15345007, 16601593, 17961079, 19431899, 21023161, 22744717, 24607243,
    26622317, 28802401, 31160981, 33712729, 36473443, 39460231, 42691603,
};
inline size_t __buckets_for(size_t least) {
    for (size_t count : __bucket_counts)
        if (count >= least) return count;
    throw bad_alloc();
}

struct __hashed : __link {
    size_t hash = 0;
};
// A bucket's nodes are neighbours in the ring, and the bucket points to the first of them.
template <class Kind, class Hash, class Same>
struct __table : __ring<typename Kind::element, __hashed, typename Kind::seen> {
    using __base = __ring<typename Kind::element, __hashed, typename Kind::seen>;
    using __key = typename Kind::key;
    using __cell = typename __base::__cell;
    using iterator = typename __base::iterator;
    vector<__link*> __buckets;

    __table() {}
    __table(const __table& other) : __base(), __buckets(other.__buckets.size()) {
        for (auto at = other.rbegin(); at != other.rend(); ++at) __enter(new __cell(*at));
    }
    __table(__table&& other) : __base() { swap(other); }
    __table& operator=(const __table& other) { __table(other).swap(*this); return *this; }
    __table& operator=(__table&& other) { __table(std::move(other)).swap(*this); return *this; }
    void __set_up(size_t buckets) { if (buckets) rehash(buckets); }
    void swap(__table& other) {
        this->__swap(other);
        __buckets.swap(other.__buckets);
    }
    void clear() {
        this->__clear();
        __buckets.assign(__buckets.size(), nullptr);
    }
    size_t bucket_count() const { return __buckets.empty() ? 1 : __buckets.size(); }
    void reserve(size_t n) { rehash(n); }
    void rehash(size_t least) {
        size_t count = __buckets_for(least > this->__size ? least : this->__size + 1);
        if (count == __buckets.size()) return;
        __buckets.assign(count, nullptr);
        __link* at = this->__end->after;
        this->__end->before = this->__end->after = this->__end;
        while (at != this->__end) {
            __link* moved = std::exchange(at, at->after);
            moved->put_before(__claim(moved));
        }
    }
    bool operator==(const __table& other) const {
        for (auto& element : *this) {
            __link* at = other.__find(Kind::key_of(element));
            if (at == other.__end || !(*iterator(at) == element)) return false;
        }
        return this->__size == other.__size;
    }
    bool operator!=(const __table& other) const { return !(*this == other); }

    static const char* __lacks_key() { return "unordered_map::at"; }
    static const __key& __key_at(__link* at) {
        return Kind::key_of(static_cast<__cell*>(at)->value);
    }
    size_t __bucket_of(__link* at) const {
        return static_cast<__hashed*>(at)->hash % __buckets.__size;
    }
    bool __lies_in(size_t bucket, __link* at) const {
        return at && at != this->__end && __bucket_of(at) == bucket;
    }
    __link* __find(const __key& key) const {
        if (this->__size == 0) return this->__end;
        size_t bucket = Hash()(key) % __buckets.__size;
        for (__link* at = __buckets[bucket]; __lies_in(bucket, at); at = at->after)
            if (Same()(key, __key_at(at))) return at;
        return this->__end;
    }
    // Makes a node the first of its bucket, and gives the one that it goes before.
    __link* __claim(__link* at) {
        __link* old = std::exchange(__buckets[__bucket_of(at)], at);
        return old ? old : this->__end->after;
    }
    iterator __enter(__cell* cell) {
        if (this->__size == __buckets.__size) rehash(this->__size ? 2 * this->__size : 13);
        cell->hash = Hash()(__key_at(cell));
        return this->__add(cell, __claim(cell));
    }
    void __leave(__link* at) {
        size_t bucket = __bucket_of(at);
        if (__buckets[bucket] == at)
            __buckets[bucket] = __lies_in(bucket, at->after) ? at->after : nullptr;
    }
};

template <class K, class V, class Hash = hash<K>, class Same = equal_to<K>>
struct unordered_map : __mapping<__table<__of_map<K, V>, Hash, Same>, V> {
    KEYED_CONSTRUCTORS(unordered_map, size_t)
};
template <class K, class Hash = hash<K>, class Same = equal_to<K>>
struct unordered_set : __keyed<__table<__of_set<K>, Hash, Same>, true> {
    KEYED_CONSTRUCTORS(unordered_set, size_t)
};
}
