// A short list on the stack.
#pragma once

namespace hazumi {

/// Unlike a plain array of vectors, it costs nothing to make: the items are left unwritten until they are added.
template <class T, int Capacity>
class FixedList {
public:
    FixedList() {}  // NOLINT(*-use-equals-default): a defaulted constructor would be deleted by the union

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] bool full() const { return count_ == Capacity; }

    /// A full list ignores the item.
    void add(const T& item) {
        if (!full()) items_[count_++] = item;
    }
    void swapRemove(int index) { items_[index] = items_[--count_]; }
    void truncate(int count) { count_ = count; }
    void clear() { count_ = 0; }

    T& operator[](int index) { return items_[index]; }
    const T& operator[](int index) const { return items_[index]; }
    T* begin() { return items_; }
    T* end() { return items_ + count_; }
    [[nodiscard]] const T* begin() const { return items_; }
    [[nodiscard]] const T* end() const { return items_ + count_; }

private:
    int count_ = 0;
    union {
        T items_[Capacity];
    };
};

}  // namespace hazumi
