// The C++ library's last words would bring all of stdio into the download, and no page would show them.
// The package reports the trap instead.
#include <version>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the library chose these names
_LIBCPP_BEGIN_NAMESPACE_STD
[[noreturn]] void __libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
_LIBCPP_END_NAMESPACE_STD

extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
