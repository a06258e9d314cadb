#include "terminal.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hazumi::cli {
namespace {

#ifdef _WIN32
constexpr std::array stopSignals{SIGINT, SIGTERM};
#else
constexpr std::array stopSignals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
#endif

std::atomic<int> caughtSignal = 0;  // any thread may be the one to handle it

void catchSignal(int signal) {
    caughtSignal = signal;
    (void)std::signal(signal, SIG_DFL);  // a second one stops the program at once
}

}  // namespace

Result<> print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return {};
    return Error(ErrorCode::BadFile, fmt::format("error: cannot write to standard output: {}", std::strerror(errno)));
}

ProgressBar::ProgressBar(std::uint64_t total) : total_(total), onTerminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (width_ > 0) (void)std::fputs(fmt::format("\r{:{}}\r", "", width_).c_str(), stderr);
}

void ProgressBar::show(std::uint64_t done) {
    if (!onTerminal_ || done == 0) return;
    const Clock::time_point now = Clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(100);

    constexpr std::size_t cells = 30;
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const double secondsLeft = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    const std::string bar(static_cast<std::size_t>(share * cells), '#');
    const std::string line = fmt::format("[{:{}}] step {} of {}, {:.0f} s left", bar, cells, done, total_, secondsLeft);
    width_ = std::max(width_, line.size());
    (void)std::fputs(fmt::format("\r{:{}}", line, width_).c_str(), stderr);
}

Interruption::Interruption() {
    for (const int signal : stopSignals)
        if (std::signal(signal, catchSignal) == SIG_IGN) (void)std::signal(signal, SIG_IGN);  // as under nohup
#ifdef SIGXFSZ
    (void)std::signal(SIGXFSZ, SIG_IGN);  // a write past the limit on file size then fails like any other
#endif
}

Interruption::~Interruption() {
    for (const int signal : stopSignals)
        if (std::signal(signal, SIG_DFL) == SIG_IGN) (void)std::signal(signal, SIG_IGN);
    if (happened()) (void)std::raise(caughtSignal);
}

bool Interruption::happened() { return caughtSignal != 0; }

}  // namespace hazumi::cli
