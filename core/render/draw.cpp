#include "core/render/rendition.hpp"

#include <cstring>

namespace ti {
namespace {

/// Rounding after bfloat16 can leave a value this many levels outside the range without anything being wrong.
constexpr double kRangeSlack = 1;

/// Paints rows of a rendition: it turns each channel's values into levels, and the levels into colours.
class RowPainter {
public:
    RowPainter(const Rendition& rendition, std::span<const Index> columns)
        : m_rendition(rendition), m_table(tableOf(rendition.colourMap)), m_values(columns.size()),
          m_marks(columns.size()) {
        for (const Index column : columns)
            m_offsets.push_back(column * rendition.view.column.stride);
        for (auto& levels : m_levels)
            levels.resize(columns.size());
    }

    void paint(Index y, std::span<Colour> out) {
        using Kind = Rendition::Kind;
        const Kind kind = m_rendition.kind;
        std::ranges::fill(m_marks, 0);
        for (std::size_t slot = 0; slot < m_rendition.channels.size(); ++slot)
            readLevels(m_rendition.channels[slot], m_rendition.constantsFor(slot), y, m_levels[slot]);
        const auto& [red, green, blue, black] = m_levels;
        if (kind == Kind::Colours || kind == Kind::Bands) {
            for (std::size_t x = 0; x < out.size(); ++x)
                out[x] = colourOf(red[x], green[x], blue[x]);
        } else if (kind == Kind::Mapped) {
            for (std::size_t x = 0; x < out.size(); ++x)
                out[x] = m_table[red[x]];
        } else if (kind == Kind::Flow) {
            for (std::size_t x = 0; x < out.size(); ++x)
                out[x] = flowColour(2 * red[x] / kWhite - 1, 2 * green[x] / kWhite - 1);
        } else if (kind == Kind::Cmyk) {
            for (std::size_t x = 0; x < out.size(); ++x) {
                const auto light = [](unsigned ink, unsigned key) { return (255 - ink) * (255 - key) / 255; };
                out[x] = colourOf(light(red[x], black[x]), light(green[x], black[x]), light(blue[x], black[x]));
            }
        } else {
            for (std::size_t x = 0; x < out.size(); ++x)
                out[x] = idColour(m_values[x]);
        }
        for (std::size_t x = 0; m_rendition.noData && x < out.size(); ++x)
            out[x] = m_values[x] == *m_rendition.noData ? 0 : out[x];
        if (m_rendition.alphaChannel) {
            gather(*m_rendition.alphaChannel, y);
            for (std::size_t x = 0; x < out.size(); ++x)
                out[x] = (out[x] & 0xFFFFFFU) | rounded(m_values[x] * kWhite / m_rendition.alphaWhite) << 24U;
        }
        for (std::size_t x = 0; x < out.size(); ++x)
            out[x] = m_marks[x] != 0 ? m_marks[x] : out[x];
    }

private:
    static unsigned rounded(double level) {
        const double atLeastBlack = level > 0 ? level : 0; // NaN becomes black too.
        return static_cast<unsigned>(
            static_cast<int>((atLeastBlack < kWhite ? atLeastBlack : kWhite) + 0.5)); // NOLINT(*-incorrect-roundings)
    }

    void gather(Index c, Index y) {
        gatherElements(m_rendition.view.encoding, m_rendition.view.address(c, y, 0), m_offsets, m_values.data());
    }

    void readLevels(Index c, Index constants, Index y, std::vector<unsigned>& levels) {
        gather(c, y);
        const Restoration& restoration = m_rendition.restoration;
        const double gain = restoration.values ? restoration.values->stored.deviationOf(constants) : 1;
        const double offset = restoration.values ? restoration.values->stored.meanOf(constants) : 0;
        for (std::size_t x = 0; x < levels.size(); ++x)
            levels[x] = rounded(m_values[x] * gain + offset);
        for (std::size_t x = 0; restoration.unwrapping && x < levels.size(); ++x)
            levels[x] = rounded(restoration.level(c, m_values[x]));

        const double limit = m_rendition.markOutOfRange && restoration.values ? kWhite / 2 + kRangeSlack
                                                                              : std::numeric_limits<double>::max();
        for (std::size_t x = 0; x < levels.size(); ++x) {
            const double value = m_values[x];
            const double fromMiddle = value * gain + offset - kWhite / 2;
            if (std::abs(fromMiddle) <= limit || m_marks[x] == kNaNColour || m_marks[x] == kInfColour)
                continue;
            if (std::isfinite(value))
                m_marks[x] = fromMiddle < 0 ? kTooLowColour : kTooHighColour;
            else
                m_marks[x] = std::isnan(value) ? kNaNColour : kInfColour;
        }
    }

    Colour idColour(double value) {
        if (!(std::abs(value) < kLargestId))
            return kNaNColour;
        const auto id = static_cast<Index>(std::nearbyint(value));
        if (m_rendition.kind == Rendition::Kind::Palette || !m_rendition.palette.empty())
            return id >= 0 && id < std::ssize(m_rendition.palette) ? m_rendition.palette[id] : kTooHighColour;
        if (id != m_lastId) {
            m_lastId = id;
            m_lastColour = labelColour(id);
        }
        return m_lastColour;
    }

    const Rendition& m_rendition;
    const ColourTable& m_table;
    std::vector<Index> m_offsets;
    std::vector<double> m_values;
    std::array<std::vector<unsigned>, 4> m_levels;
    std::vector<Colour> m_marks;
    Index m_lastId = 0;
    Colour m_lastColour = labelColour(0);
};

} // namespace

bool Rendition::marksOutOfRangeIn(const Statistics& statistics) const {
    if (!markOutOfRange || !restoration.values || statistics.channels.empty())
        return false;
    for (const Index c : channels)
        for (const double end : {statistics.channels[c].min, statistics.channels[c].max})
            if (std::abs(restoration.values->stored.level(c, end) - kWhite / 2) > kWhite / 2 + kRangeSlack)
                return true;
    return false;
}

std::pair<double, double> Rendition::scale() const {
    const Scaling scaling = restoration.values ? restoration.values->stored : Scaling{};
    return {scaling.value(constantsFor(0), 0), scaling.value(constantsFor(0), kWhite)};
}

void Rendition::draw(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride) const {
    RowPainter painter(*this, columns);
    for (Index y = 0; y < std::ssize(rows); ++y)
        painter.paint(rows[y], {out + y * stride, columns.size()});
}

} // namespace ti
