// Copies values between their C and C++ forms.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "capi/twins.hpp"

struct HazumiArena {
    /// Zeroed bytes.
    void* allocate(std::size_t size);

    std::array<std::max_align_t, 1024> firstBlock;  // a frame's results mostly fit here, and then cost no malloc
    std::pmr::monotonic_buffer_resource memory{firstBlock.data(), sizeof firstBlock, std::pmr::new_delete_resource()};
};

namespace hazumi::capi {

/// Calls `copy` with each field of one twin and the same field of the other.
template <class C>
void pairFields(const auto& from, auto& to, auto& copier) {
    Twin<C>::fields(from, [&](const auto&... sources) {
        Twin<C>::fields(to, [&](auto&... targets) { (copier.copy(sources, targets), ...); });
    });
}

/// Reads what a C caller gives. It checks what C++ could not even say, such as a null list, and keeps the first
/// fault; the values themselves are for the engine to judge.
class FromC {
public:
    /// `world` holds the bodies that HAZUMI_SHAPE_OF_BODY may name.
    explicit FromC(const World* world = nullptr) : world_(world) {}

    [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }
    bool present(const void* pointer, const char* name);
    bool isSound(const void* items, std::size_t count);
    void checkReserved(const auto& reserved) {
        if (std::ranges::any_of(reserved.words, [](std::uint64_t word) { return word != 0; }))
            refuse(ErrorCode::InvalidValue,
                   "reserved: it must be zero; start from the struct's hazumiDefault function");
    }

    /// A struct, or a pointer to one, becomes its twin. Anything else is passed on.
    template <class C>
    auto argument(const C& from) {
        if constexpr (std::is_pointer_v<C>) {
            typename Twin<std::remove_cvref_t<decltype(*from)>>::Cpp to{};
            if (present(from, "an argument")) copy(*from, to);
            return to;
        } else if constexpr (std::is_class_v<C>) {
            return argument(&from);
        } else {
            return from;
        }
    }

    template <class C, class Cpp>
    void copy(const C& from, Cpp& to) {
        if constexpr (std::is_same_v<C, Cpp>) {
            to = from;
        } else if constexpr (std::is_enum_v<Cpp>) {
            if (isConstant(from, enumerationOf<Cpp>)) to = static_cast<Cpp>(from);
        } else if constexpr (requires { from.present; }) {
            if (from.present) copy(from.value, to.emplace());
        } else if constexpr (requires { from.pointer; }) {
            if (from.pointer != nullptr) copy(*from.pointer, to.emplace());
        } else if constexpr (requires { from.items; }) {
            if (!isSound(static_cast<const void*>(from.items), from.count)) return;
            to.resize(from.count);
            for (std::size_t i = 0; i < from.count; ++i) copy(from.items[i], to[i]);
        } else {
            if constexpr (requires { from.reserved; }) checkReserved(from.reserved);
            pairFields<C>(from, to, *this);
        }
    }

    void copy(const HazumiShape& from, Shape& to);
    /// The ids last as long as this reader, which holds only one such list.
    void copy(const HazumiBodyIdList& from, std::span<const BodyId>& to);
    void copy(const HazumiBodyTest* from, BodyTest& to);
    static void copy(const char* from, std::string& to) { to = from != nullptr ? from : ""; }

private:
    void refuse(ErrorCode code, const std::string& message);
    bool isConstant(std::uint32_t value, Enumeration enumeration);
    Shape shapeOfBody(HazumiBodyId body);
    Shape buildShape(const HazumiShape& from);

    const World* world_;
    std::optional<Error> fault_;
    int depth_ = 0;
    std::vector<BodyId> bodies_;
    std::map<std::string, Shape> shapes_;  // by their C bytes, so that a mesh which many objects share is read once
};

/// Writes results for a C caller, into zeroed memory. Only lists and text need the arena.
class ToC {
public:
    explicit ToC(HazumiArena* arena = nullptr) : arena_(arena) {}

    template <class Cpp, class C>
    void copy(const Cpp& from, C& to) {
        if constexpr (std::is_same_v<C, Cpp> || std::is_enum_v<Cpp>) {
            to = static_cast<C>(from);
        } else if constexpr (requires { to.present; }) {
            to.present = from.has_value();
            copy(from.value_or(typename Cpp::value_type{}), to.value);
        } else if constexpr (requires { to.pointer; }) {
            if (!from) return;
            auto* value =
                static_cast<std::remove_cvref_t<decltype(*to.pointer)>*>(arena_->allocate(sizeof *to.pointer));
            copy(*from, *value);
            to.pointer = value;
        } else if constexpr (requires { to.items; }) {
            if (from.empty()) return;
            using Item = std::remove_cvref_t<decltype(*to.items)>;
            const std::span items(static_cast<Item*>(arena_->allocate(from.size() * sizeof(Item))), from.size());
            for (std::size_t i = 0; i < from.size(); ++i) copy(from[i], items[i]);
            to = {items.data(), items.size()};
        } else {
            pairFields<C>(from, to, *this);
        }
    }

    void copy(const Shape& from, HazumiShape& to);
    void copy(const std::string& from, const char*& to);
    static void copy(const BodyTest& /*none*/, const HazumiBodyTest*& to) { to = nullptr; }  // only ever the default

private:
    HazumiArena* arena_;
    std::map<const Shape::Kind*, HazumiShape> shapes_;  // only looked up, so the order of addresses does no harm
};

/// For values that hold no lists.
template <class C>
C toC(const typename Twin<C>::Cpp& from = {}) {
    C to{};
    ToC().copy(from, to);
    return to;
}

}  // namespace hazumi::capi
