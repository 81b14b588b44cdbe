#include "app/cli/progress_bar.hpp"

#include "core/platform/process.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti::cli {

ProgressBar::ProgressBar(Index total) : m_total(total), m_enabled(isStandardErrorTerminal()) {}

void ProgressBar::show(double share) {
    constexpr int kWidth = 30;
    constexpr std::chrono::milliseconds kRedrawInterval(80);
    const std::scoped_lock lock(m_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (!m_enabled || (m_visible && now - m_lastDrawn < kRedrawInterval))
        return;
    fmt::print(stderr, "\r[{:<{}}] {}/{}", std::string(std::lround(share * kWidth), '#'), kWidth,
               std::llround(share * static_cast<double>(m_total)), m_total);
    m_lastDrawn = now;
    m_visible = true;
}

void ProgressBar::clear() {
    const std::scoped_lock lock(m_mutex);
    if (m_visible)
        std::fputs("\r\033[K", stderr);
    m_visible = false;
}

} // namespace ti::cli
