// What the command shows while it works, and how it is stopped.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "hazumi/result.hpp"

namespace hazumi::cli {

/// Writes to standard output, which may be a full disk too.
Result<> print(std::string_view text);

/// A bar on standard error, if that is a terminal and the work takes over half a second. It is wiped at the end.
class ProgressBar {
public:
    explicit ProgressBar(std::uint64_t total);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::uint64_t done);

private:
    using Clock = std::chrono::steady_clock;
    std::uint64_t total_;
    bool onTerminal_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_ = start_ + std::chrono::milliseconds(500);
    std::size_t width_ = 0;  // of the line on show
};

/// While one lives, Ctrl-C and its kin only raise a flag, so that temporary files can be removed. When it ends,
/// the signal takes its usual course.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    [[nodiscard]] static bool happened();
};

}  // namespace hazumi::cli
