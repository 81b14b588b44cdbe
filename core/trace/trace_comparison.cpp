#include "core/trace/trace_comparison.hpp"

#include "core/base/error.hpp"
#include "core/compare/search/line_fit.hpp"

namespace ti {
namespace {

using Property = Divergence::Property;

/// One way through a trace, by the steps that have their values.
struct Way {
    const Trace& trace;
    std::vector<Index> path;

    [[nodiscard]] const Step& at(std::size_t place) const { return trace.steps[path[place]]; }
};

Way wayTo(const Trace& trace, Index end) {
    Way way{trace, trace.pathTo(end)};
    std::erase_if(way.path, [&](Index step) { return !trace.steps[step].inspection; });
    if (way.path.empty())
        reject("{} holds no image to compare", trace.recording.name);
    return way;
}

/// The main way of each pass that takes the same lines as the trace's own main one.
std::vector<Way> waysThrough(const Trace& trace) {
    const std::optional<Index> main = trace.mainEnd();
    if (!main)
        reject("{} holds no image to compare", trace.recording.name);
    std::vector<Way> ways{wayTo(trace, *main)};
    for (Index number = 0; number < std::ssize(trace.steps); ++number)
        if (const Step& step = trace.steps[number]; number != *main && step.inspection &&
                                                    step.site.isAt(trace.steps[*main].site) &&
                                                    step.name == trace.steps[*main].name)
            ways.push_back(wayTo(trace, number));
    return ways;
}

/// Whether two steps have the same of a property; nothing if either does not show it.
std::optional<bool> agreeOn(Property property, const Step& a, const Step& b) {
    switch (property) {
    case Property::Order:
        if (a.provenance.order == ChannelOrder::Unknown || b.provenance.order == ChannelOrder::Unknown)
            return std::nullopt;
        return a.provenance.order == b.provenance.order;
    case Property::Scaling: {
        const std::optional<Scaling> ofA = scalingShownBy(a);
        const std::optional<Scaling> ofB = scalingShownBy(b);
        return ofA && ofB ? std::optional(ofA->distanceTo(*ofB) < kSameConstants) : std::nullopt;
    }
    case Property::Size: return a.inspection->view.bounds() == b.inspection->view.bounds();
    case Property::Layout: return a.inspection->axes().order() == b.inspection->axes().order();
    case Property::DType: return a.dtype == b.dtype;
    default: return filterOf(a) && filterOf(b) ? std::optional(filterOf(a) == filterOf(b)) : std::nullopt;
    }
}

/// The step from which on the way has what it ends with.
Index settledOn(Property property, const Way& way) {
    const Step& end = way.at(way.path.size() - 1);
    const auto settles = [&](std::size_t place) {
        return property == Property::Filter ? way.at(place).has(CauseId::Resize)
                                            : agreeOn(property, way.at(place - 1), end) != true;
    };
    std::size_t place = way.path.size() - 1;
    while (place > 0 && !settles(place))
        --place;
    return way.path[place];
}

/// Whether the first items agree to about a level, but for layout, scaling and channel order.
bool showSamePixels(const Step& first, const Step& second) {
    constexpr Index kPlaces = 4096;
    // Two JPEG decoders differ by less, and so does a resize in floats from one in bytes. Two filters differ by more.
    constexpr double kMostLevels = 0.6;
    const ImageView a = first.inspection->view.item(0);
    const ImageView b = second.inspection->view.item(0);
    const auto agrees = [&](Index ofA, Index ofB) {
        Column x;
        Column y;
        for (Index number = 0; number < kPlaces; ++number) {
            const Index place = scatter(number, a.pixels());
            x.push_back(b.at(ofB, place / a.width(), place % a.width()));
            y.push_back(a.at(ofA, place / a.width(), place % a.width()));
        }
        const Moments& all = first.inspection->statistics.all;
        const double level =
            first.provenance.scaling ? 1 / first.provenance.scaling->deviationOf(ofA) : (all.max - all.min) / kWhite;
        const Affine line = fitLine(x, y).affine;
        double squares = 0;
        for (Index number = 0; number < kPlaces; ++number)
            squares += std::pow(line(x[number]) - y[number], 2);
        return std::sqrt(squares / kPlaces) <= kMostLevels * level;
    };
    if (!a.sameItemSize(b))
        return false;
    return a.channels() < 3 ? agrees(0, 0)
                            : agrees(1, 1) && ((agrees(0, 0) && agrees(2, 2)) || (agrees(0, 2) && agrees(2, 0)));
}

/// The steps that follow the last pair with the same pixels. Nothing if the ends have them.
std::optional<Divergence> pixelsApart(const Way& a, const Way& b, const Control& control) {
    for (std::size_t ofB = b.path.size(); ofB-- > 0;) {
        for (std::size_t ofA = a.path.size(); ofA-- > 0;) {
            control.throwIfCancelled();
            if (!showSamePixels(a.at(ofA), b.at(ofB)))
                continue;
            if (ofA + 1 == a.path.size() && ofB + 1 == b.path.size())
                return std::nullopt;
            // The ends are compared, since one script may do in two steps what the other does in one.
            const auto comparison = std::make_shared<const Comparison>(
                compare(a.at(a.path.size() - 1).inspection, b.at(b.path.size() - 1).inspection, {}, control));
            return Divergence{.property = Property::Pixels,
                              .stepOfA = a.path[std::min(ofA + 1, a.path.size() - 1)],
                              .stepOfB = b.path[std::min(ofB + 1, b.path.size() - 1)],
                              .comparison = comparison};
        }
    }
    return std::nullopt;
}

/// Two that start from one image if there are such, and else the main ones.
std::pair<Way, Way> waysToCompare(const Trace& a, const Trace& b) {
    const std::vector<Way> ofA = waysThrough(a);
    const std::vector<Way> ofB = waysThrough(b);
    for (const Way& first : ofA)
        for (const Way& second : ofB)
            if (showSamePixels(first.at(0), second.at(0)))
                return {first, second};
    return {ofA.front(), ofB.front()};
}

} // namespace

std::string_view nameOf(Property property) {
    constexpr std::array<std::string_view, 7> kNames{"channel-order", "scaling", "pixels", "size",
                                                     "filter",        "layout",  "dtype"};
    return kNames[static_cast<std::size_t>(property)];
}

std::optional<Scaling> scalingShownBy(const Step& step) {
    const auto& fit = step.judged->recipe();
    const bool isListed = fit && fit->exact && fit->hypothesis.isHealthy() && !fit->recipe().isCustom();
    return step.provenance.scaling || !isListed ? step.provenance.scaling : fit->recipe().scaling;
}

std::optional<Filter> filterOf(const Step& step) {
    for (const Cause& cause : step.causes())
        if (cause.filter && step.isExplained())
            return cause.filter;
    return std::nullopt;
}

TraceComparison compareTraces(const Trace& a, const Trace& b, const Control& control) {
    const auto [ofA, ofB] = waysToCompare(a, b);
    TraceComparison comparison{ofA.path, ofB.path};
    const auto isAugmented = [](const Way& way) { return way.at(way.path.size() - 1).provenance.isAugmented; };
    comparison.comparedPixels = !isAugmented(ofA) && !isAugmented(ofB) && showSamePixels(ofA.at(0), ofB.at(0));
    // Pixels that agree settle size and filter, and pixels that do not say more than those would.
    const std::vector<Property> properties =
        comparison.comparedPixels ? std::vector{Property::Order, Property::Scaling, Property::Layout, Property::DType}
                                  : std::vector{Property::Order,  Property::Scaling, Property::Size,
                                                Property::Filter, Property::Layout,  Property::DType};
    for (const Property property : properties) {
        const Index stepOfA = settledOn(property, ofA);
        const Index stepOfB = settledOn(property, ofB);
        const std::optional<bool> agrees = agreeOn(property, a.steps[stepOfA], b.steps[stepOfB]);
        if (!agrees)
            comparison.unknown.push_back(property);
        else if (!*agrees)
            comparison.divergences.push_back({property, stepOfA, stepOfB});
    }
    if (const auto apart = comparison.comparedPixels ? pixelsApart(ofA, ofB, control) : std::nullopt)
        comparison.divergences.push_back(*apart);
    std::ranges::sort(comparison.divergences, {},
                      [](const Divergence& one) { return std::pair(one.stepOfB, one.property); });
    return comparison;
}

} // namespace ti
