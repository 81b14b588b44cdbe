#pragma once

#include "core/base/index.hpp"

#include <chrono>
#include <mutex>

namespace ti::cli {

/// A bar on stderr, if that is a terminal. Any thread may update it.
class ProgressBar {
public:
    explicit ProgressBar(Index total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void show(double share);
    void clear();

private:
    Index m_total;
    bool m_enabled;
    bool m_visible = false;
    std::chrono::steady_clock::time_point m_lastDrawn;
    std::mutex m_mutex;
};

} // namespace ti::cli
