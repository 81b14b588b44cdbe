#include "core/trace/targets/routes.hpp"

namespace ti {
namespace {

/// Whether most of an image's pixels are still in place, apart from its background. Pasting a tile leaves them so.
bool keepsPixels(const Step& before, const Step& after) {
    constexpr Index kSamples = 2048;
    const ImageView a = before.inspection->view.item(0);
    const ImageView b = after.inspection->view.item(0);
    Index detailed = 0;
    Index kept = 0;
    for (Index number = 0; number < kSamples && a.sameItemSize(b) && a.width() > 1; ++number) {
        const Index y = scatter(number, a.height());
        const Index x = scatter(number + kSamples, a.width() - 1);
        if (a.at(0, y, x) == a.at(0, y, x + 1))
            continue;
        ++detailed;
        kept += a.at(0, y, x) == b.at(0, y, x) && a.at(0, y, x + 1) == b.at(0, y, x + 1) ? 1 : 0;
    }
    return 2 * kept > detailed;
}

/// Whether the comparison has explained the step by a change of the values alone.
bool onlyChangesValues(const Step& before, const Step& after) {
    const CauseSet ofValues{CauseId::Layout, CauseId::ChannelOrder, CauseId::Scaling,
                            CauseId::Gamma,  CauseId::Precision,    CauseId::ColourMatrix};
    return after.before == before.number && after.isExplained() &&
           std::ranges::includes(ofValues, after.change->chain.causes) && sidesOf(before) == sidesOf(after);
}

/// In another colour space, only one of the channels may look like the image.
bool keepsOneChannel(const Step& colours, const GreyImage& other) {
    const ImageView& view = colours.inspection->view;
    return view.channels() == 3 && sidesOf(colours) == other.sides && std::ranges::any_of(countingUp(3), [&](Index c) {
               return agreementOf(GreyImage::of(withChannels(view.item(0), c, 1)), other, {}) >= kClearAgreement;
           });
}

bool isBlank(const Step& step) {
    return step.inspection && step.inspection->statistics.all.isConstant();
}

} // namespace

Sides sidesOf(const Step& step) {
    return {static_cast<double>(step.inspection->view.width()), static_cast<double>(step.inspection->view.height())};
}

Motion Route::motionOf(std::size_t count) const {
    Motion motion;
    for (const Move& move : std::span(moves).first(count))
        motion = motion.then(move.motion);
    return motion;
}

const GreyImage& Routes::greyOf(Index step) {
    const auto known = m_greys.find(step);
    return known != m_greys.end() ? known->second : m_greys[step] = GreyImage::of(m_trace.steps[step].inspection->view);
}

std::optional<Motion> Routes::motionBetween(const Step& before, const Step& after) {
    if (onlyChangesValues(before, after) || keepsPixels(before, after))
        return Motion{};
    const GreyImage& a = greyOf(before.number);
    const GreyImage& b = greyOf(after.number);
    const bool keepsAChannel = !after.isExplained() && (keepsOneChannel(after, a) || keepsOneChannel(before, b));
    return keepsAChannel ? Motion{} : fitMotion(a, b);
}

std::vector<Route> Routes::through(Index input, Index step) {
    // A step may hide the motion for a moment, as adding noise in another colour space does. Such steps are passed
    // over.
    constexpr Index kMostPassedOver = 3;
    const Step& after = m_trace.steps[step];
    std::optional<Index> earlier = input;
    for (Index passed = 0; earlier && passed <= kMostPassedOver; ++passed, earlier = m_trace.steps[*earlier].from) {
        const Step& before = m_trace.steps[*earlier];
        std::vector<Route> routes = to(*earlier);
        if (routes.empty())
            continue;
        const std::optional<Motion> motion = motionBetween(before, after);
        if (!motion)
            return {};
        for (Route& route : routes)
            route.moves.push_back({*earlier, step, sidesOf(before), sidesOf(after), *motion});
        return routes;
    }
    return {};
}

const std::vector<Route>& Routes::to(Index step) {
    // More than a mosaic of nine tiles has.
    constexpr std::size_t kMostRoutes = 16;
    if (const auto known = m_routes.find(step); known != m_routes.end())
        return known->second;
    const Step& own = m_trace.steps[step];
    std::vector<Index> inputs = own.inputs;
    std::ranges::stable_partition(inputs, [&](Index input) { return input == own.from; });
    std::erase_if(inputs, [&](Index input) {
        const Step& other = m_trace.steps[input];
        return isBlank(other) || (input != own.from && (other.kind == Kind::Labels) != (own.kind == Kind::Labels));
    });
    std::vector<Route> routes;
    if (own.inspection && inputs.empty())
        routes.push_back({step});
    Index placed = 0;
    for (const Index input : own.inspection ? inputs : std::vector<Index>()) {
        const std::vector<Route> found = through(input, step);
        placed += found.empty() ? 0 : 1;
        routes.insert(routes.end(), found.begin(), found.end());
    }
    m_areComplete = m_areComplete && (placed == 0 || placed == std::ssize(inputs));
    routes.resize(std::min(routes.size(), kMostRoutes));
    return m_routes[step] = std::move(routes);
}

} // namespace ti
