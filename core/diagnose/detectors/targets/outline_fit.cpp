#include "core/diagnose/detectors/targets/outline_fit.hpp"

#include "core/stats/moments.hpp"
#include "core/tensor/sequence.hpp"

#include <numbers>

namespace ti {

OutlineFit::OutlineFit(const ImageView& image, const ImageView& ids)
    : m_step(ceilDiv(std::max(image.width(), image.height()), kSide)), m_width(ceilDiv(image.width(), m_step)),
      m_height(ceilDiv(image.height(), m_step)), m_edges{std::vector<float>(m_width * m_height),
                                                         std::vector<float>(m_width * m_height)} {
    // More points than this add time, and no certainty.
    constexpr Index kMostCrossings = 600;
    const ImageView cells = thinned(image, m_step);
    std::vector<float> plane(m_width * m_height);
    for (Index c = 0; c < std::min<Index>(cells.channels(), 3); ++c) {
        for (Index y = 0; y < m_height; ++y)
            cells.readRow(c, y, 0, std::span(plane).subspan(y * m_width, m_width));
        for (Index cell = 0; cell + m_width < std::ssize(plane); ++cell) {
            m_edges[0][cell] += finiteGap(plane[cell], plane[cell + 1]);
            m_edges[1][cell] += finiteGap(plane[cell], plane[cell + m_width]);
        }
    }
    // The square root keeps a few strong edges from outweighing the many ordinary ones.
    for (std::vector<float>& edges : m_edges)
        for (float& edge : edges)
            edge = std::sqrt(edge);

    for (Index cell = 0; cell < std::ssize(plane); ++cell)
        plane[cell] = static_cast<float>(ids.at(0, spread(cell / m_width * m_step, image.height(), ids.height()),
                                                spread(cell % m_width * m_step, image.width(), ids.width())));
    std::vector<Crossing> all;
    for (Index y = 0; y + 1 < m_height; ++y)
        for (Index x = 0; x + 1 < m_width; ++x)
            for (const bool downwards : {false, true})
                if (plane[y * m_width + x] != plane[y * m_width + x + (downwards ? m_width : 1)])
                    all.push_back({x, y, downwards});
    // A rectangle of 10 cells a side goes on straight at 90% of its outline, while a curved one turns far more often.
    constexpr double kStraightShare = 0.85;
    const auto continuesStraight = [&](const Crossing& at) {
        const Index next = at.y * m_width + at.x + (at.downwards ? 1 : m_width);
        return plane[next] != plane[next + (at.downwards ? m_width : 1)];
    };
    m_isRectilinear = static_cast<double>(std::ranges::count_if(all, continuesStraight)) >=
                      kStraightShare * static_cast<double>(all.size());
    const Index kept = std::min(std::ssize(all), kMostCrossings);
    for (Index number = 0; number < kept; ++number)
        m_outline.push_back(all[spread(number, kept, std::ssize(all))]);
}

bool OutlineFit::hasEnoughOutline() const {
    // This is the outline of an object that spans a tenth of the image.
    constexpr std::size_t kShortestOutline = 40;
    return m_outline.size() >= kShortestOutline;
}

double OutlineFit::strengthAt(Shift shift) const {
    double sum = 0;
    Index count = 0;
    for (const Crossing& crossing : m_outline) {
        const Index x = crossing.x + shift.right;
        const Index y = crossing.y + shift.down;
        if (x < 0 || y < 0 || x + 1 >= m_width || y + 1 >= m_height)
            continue;
        sum += m_edges[crossing.downwards ? 1 : 0][y * m_width + x];
        ++count;
    }
    // What is left of an outline that is mostly moved out of the image is too short to compare.
    return 2 * count < std::ssize(m_outline) ? kNaN : sum / static_cast<double>(count);
}

double OutlineFit::peakAt(Shift shift) const {
    constexpr Index kDirections = 12;
    // These distances, in cells, exceed the error of a loose outline but stay in the same surroundings.
    constexpr std::array kDistances{4.0, 7.0};
    // On a smooth ramp the surroundings hardly vary, and then any small rise would count.
    constexpr double kLeastSpread = 0.03;
    Moments around;
    for (const double distance : kDistances) {
        for (Index direction = 0; direction < kDirections; ++direction) {
            const double angle = 2 * std::numbers::pi * (static_cast<double>(direction) + 0.5) / kDirections;
            Shift away = shift;
            away.right += std::llround(distance * std::cos(angle));
            away.down += std::llround(distance * std::sin(angle));
            around.add(strengthAt(away));
        }
    }
    const double peak = (strengthAt(shift) - around.mean) / std::max(around.deviation(), kLeastSpread * around.mean);
    return std::isfinite(peak) ? peak : 0;
}

OutlineFit::Shift OutlineFit::bestShift() const {
    Shift best;
    double strongest = 0;
    for (Index down = -m_height / 4; down <= m_height / 4; ++down) {
        for (Index right = -m_width / 4; right <= m_width / 4; ++right) {
            if (const double strength = strengthAt({.right = right, .down = down}); strength > strongest) {
                strongest = strength;
                best = {.right = right, .down = down};
            }
        }
    }
    return best;
}

} // namespace ti
