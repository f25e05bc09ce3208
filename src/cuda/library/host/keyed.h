// What ordered and unordered maps and sets share. `Index` keeps the nodes and finds them.
namespace std {
template <class K> struct __of_set {
    using key = K;
    using element = K;
    using seen = const K;
    static const K& key_of(const K& element) { return element; }
};
template <class K, class V> struct __of_map {
    using key = K;
    using element = pair<const K, V>;
    using seen = element;
    static const K& key_of(const element& both) { return both.first; }
};

template <class Index, bool Unique> struct __keyed : Index {
    using key_type = typename Index::__key;
    using value_type = typename Index::value_type;
    using iterator = typename Index::iterator;
    using const_iterator = typename Index::const_iterator;

    iterator find(const key_type& key) { return iterator(this->__find(key)); }
    const_iterator find(const key_type& key) const { return const_iterator(this->__find(key)); }
    size_t count(const key_type& key) const {
        if constexpr (Unique) return this->__find(key) != this->__end;
        else return std::distance(this->lower_bound(key), this->upper_bound(key));
    }

    template <class... A> auto emplace(A&&... arguments) {
        auto cell = new typename Index::__cell(FORWARD(arguments)...);
        if constexpr (Unique) {
            iterator known = find(Index::__key_at(cell));
            if (known == this->end()) return pair<iterator, bool>(this->__enter(cell), true);
            delete cell;
            return pair<iterator, bool>(known, false);
        } else {
            return this->__enter(cell);
        }
    }
    auto insert(value_type value) { return emplace(std::move(value)); }
    iterator insert(const_iterator, value_type value) {
        if constexpr (Unique) return emplace(std::move(value)).first;
        else return emplace(std::move(value));
    }
    template <class It> void insert(It first, It last) {
        for (; first != last; ++first) emplace(*first);
    }
    void insert(initializer_list<value_type> list) { insert(list.begin(), list.end()); }

    iterator erase(const_iterator at) {
        if (at.__at->is_end) __report_end();
        this->__leave(at.__at);
        return this->__remove(at.__at);
    }
    iterator erase(const_iterator first, const_iterator last) {
        while (first != last) first = erase(first);
        return iterator(last.__at);
    }
    size_t erase(const key_type& key) {
        size_t n = count(key);
        const_iterator at = find(key);
        for (size_t i = 0; i < n; i++) at = erase(at);
        return n;
    }
};

template <class Index, class V> struct __mapping : __keyed<Index, true> {
    using mapped_type = V;
    using K = typename Index::__key;
    V& operator[](const K& key) {
        auto known = this->find(key);
        if (known == this->end()) known = this->__enter(new typename Index::__cell(key, V()));
        return known->second;
    }
    V& at(const K& key) {
        auto known = this->find(key);
        if (known == this->end()) throw out_of_range(Index::__lacks_key());
        return known->second;
    }
    const V& at(const K& key) const { return const_cast<__mapping&>(*this).at(key); }
    template <class... A> auto try_emplace(const K& key, A&&... arguments) {
        auto known = this->find(key);
        if (known != this->end()) return std::make_pair(known, false);
        return this->emplace(key, V(FORWARD(arguments)...));
    }
    auto insert_or_assign(const K& key, V value) {
        auto placed = try_emplace(key, std::move(value));
        if (!placed.second) placed.first->second = std::move(value);
        return placed;
    }
};
}

// `Option` is a comparison or a number of buckets.
#define KEYED_CONSTRUCTORS(Self, Option) \
    Self() {} \
    explicit Self(Option option) { this->__set_up(option); } \
    RANGE_OF(It) Self(It first, It last) { this->insert(first, last); } \
    Self(initializer_list<typename Self::value_type> list) { this->insert(list); }
