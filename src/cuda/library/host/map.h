// Ordered maps and sets, on a treap: a search tree that is also a heap of arbitrary weights.
#define BOUNDS(c, It) \
    It lower_bound(const __key& key) c { return It(__bound(key, false)); } \
    It upper_bound(const __key& key) c { return It(__bound(key, true)); } \
    pair<It, It> equal_range(const __key& key) c { return {lower_bound(key), upper_bound(key)}; }

namespace std {
struct __branch : __link {
    __branch* parent = nullptr;
    __branch* children[2] = {};
    unsigned weight = 0;
};

template <class Kind, class Less>
struct __tree : __ring<typename Kind::element, __branch, typename Kind::seen> {
    using __base = __ring<typename Kind::element, __branch, typename Kind::seen>;
    using __key = typename Kind::key;
    using __cell = typename __base::__cell;
    using iterator = typename __base::iterator;
    using const_iterator = typename __base::const_iterator;
    using key_compare = Less;
    using __base::begin;
    using __base::end;
    __branch* __root = nullptr;
    unsigned __last_weight = 1;
    // Held apart, since a lambda can be neither assigned nor made from nothing.
    Less* __order = nullptr;

    __tree() { if constexpr (__is_constructible(Less)) __order = new Less(); }
    __tree(const __tree& other) : __base(), __order(new Less(*other.__order)) {
        for (auto& element : other) __enter(new __cell(element));
    }
    __tree(__tree&& other) : __base(), __order(new Less(*other.__order)) { swap(other); }
    __tree& operator=(const __tree& other) { __tree(other).swap(*this); return *this; }
    __tree& operator=(__tree&& other) { __tree(std::move(other)).swap(*this); return *this; }
    ~__tree() { delete __order; }
    void __set_up(const Less& less) { delete std::exchange(__order, new Less(less)); }
    void swap(__tree& other) {
        this->__swap(other);
        std::swap(__root, other.__root);
        std::swap(__last_weight, other.__last_weight);
        std::swap(__order, other.__order);
    }
    void clear() {
        this->__clear();
        __root = nullptr;
    }
    BOUNDS(, iterator) BOUNDS(const, const_iterator)
    COMPARED_BY_ELEMENTS(__tree)

    static const char* __lacks_key() { return "map::at"; }
    static const __key& __key_at(__link* at) {
        return Kind::key_of(static_cast<__cell*>(at)->value);
    }
    __link* __bound(const __key& key, bool is_upper) const {
        __link* found = this->__end;
        for (__branch* at = __root; at;) {
            const __key& here = __key_at(at);
            bool is_past = is_upper ? (*__order)(key, here) : !(*__order)(here, key);
            if (is_past) found = at;
            at = at->children[!is_past];
        }
        return found;
    }
    __link* __find(const __key& key) const {
        __link* at = __bound(key, false);
        return at == this->__end || (*__order)(key, __key_at(at)) ? this->__end : at;
    }
    __branch*& __slot_of(__branch* at) {
        return at->parent ? at->parent->children[at->parent->children[1] == at] : __root;
    }
    // Rotates a node into its parent's place.
    void __lift(__branch* at) {
        __branch* parent = at->parent;
        bool side = parent->children[1] == at;
        __slot_of(parent) = at;
        at->parent = parent->parent;
        parent->children[side] = at->children[!side];
        if (at->children[!side]) at->children[!side]->parent = parent;
        at->children[!side] = parent;
        parent->parent = at;
    }
    iterator __enter(__cell* cell) {
        __link* after = this->__end;
        __branch** slot = &__root;
        while (*slot) {
            cell->parent = *slot;
            bool is_before = (*__order)(__key_at(cell), __key_at(*slot));
            if (is_before) after = *slot;
            slot = &(*slot)->children[!is_before];
        }
        *slot = cell;
        cell->weight = __last_weight = __last_weight * 1664525u + 1013904223u;
        while (cell->parent && cell->parent->weight < cell->weight) __lift(cell);
        return this->__add(cell, after);
    }
    void __leave(__link* link) {
        __branch* at = static_cast<__branch*>(link);
        __branch** below = at->children;
        while (below[0] || below[1])
            __lift(below[!below[0] || (below[1] && below[1]->weight > below[0]->weight)]);
        __slot_of(at) = nullptr;
    }
};

template <class K, class V, class Less = less<K>>
struct map : __mapping<__tree<__of_map<K, V>, Less>, V> {
    KEYED_CONSTRUCTORS(map, const Less&)
};
template <class K, class V, class Less = less<K>>
struct multimap : __keyed<__tree<__of_map<K, V>, Less>, false> {
    KEYED_CONSTRUCTORS(multimap, const Less&)
};
template <class K, class Less = less<K>> struct set : __keyed<__tree<__of_set<K>, Less>, true> {
    KEYED_CONSTRUCTORS(set, const Less&)
};
template <class K, class Less = less<K>>
struct multiset : __keyed<__tree<__of_set<K>, Less>, false> {
    KEYED_CONSTRUCTORS(multiset, const Less&)
};
}
