#include "core/trace/targets/partner_tracker.hpp"

#include <cmath>

namespace ti {
namespace {

using PartnerResult = TargetFit::Result;

/// Unrelated blocks correlate by chance up to this share.
constexpr double kNoAgreement = 0.3;

bool haveSameAspect(Sides a, Sides b) {
    constexpr double kRounding = 0.02;
    return std::abs(std::log(a.width / a.height * b.height / b.width)) < kRounding;
}

class PartnerTracker {
public:
    PartnerTracker(const Trace& trace, Routes& routes, Route route, Index partner)
        : m_trace(trace), m_routes(routes), m_route(std::move(route)), m_path(trace.pathTo(partner)) {
        // A mask may be drawn on a blank canvas, shape by shape.
        const auto isBeingDrawn = [&](std::size_t at) {
            const bool isContinued = at + 1 < m_path.size() && trace.steps[m_path[at + 1]].isInPlace;
            return !trace.steps[m_path[at]].showsImage() ||
                   (isContinued && trace.steps[m_path.front()].role == StepRole::Line);
        };
        std::size_t first = 0;
        while (first + 1 < m_path.size() && isBeingDrawn(first))
            ++first;
        m_path.erase(m_path.begin(), m_path.begin() + std::ptrdiff_t(first));
        std::erase_if(m_path, [&](Index step) { return step != partner && !trace.steps[step].showsImage(); });
    }

    TargetFit fit() {
        TargetFit fit{.target = m_path.back(), .source = m_path.front()};
        const std::optional<double> agreement =
            belongsToImage() ? agreementAt(m_route.moves.size(), m_path.back()) : std::nullopt;
        if (agreement >= kGoodAgreement)
            fit.result = PartnerResult::InStep;
        else if (agreement && agreement <= kNoAgreement && isOnlyMoved())
            blame(fit);
        return fit;
    }

private:
    /// Two views of one image, or two unrelated images, are rightly augmented apart.
    bool belongsToImage() {
        const Step& own = m_trace.steps[m_path.front()];
        const Step& source = m_trace.steps[m_route.source];
        const Step& image = m_trace.steps[m_route.stepAfter(m_route.moves.size())];
        const auto firstMove = std::ranges::find_if(m_route.moves, &Move::moves);
        const bool isMadeLate = own.role == StepRole::Line && own.files.empty() && (own.isRandom || own.usesTable) &&
                                firstMove != m_route.moves.end() && own.number > firstMove->to;
        const bool isSameFile = !own.files.empty() && own.files == source.files;
        if (m_trace.pathTo(own.number).front() == m_route.source || isSameFile || isMadeLate || !own.showsImage() ||
            !haveSameAspect(sidesOf(own), sidesOf(source)) ||
            !haveSameAspect(sidesOf(m_trace.steps[m_path.back()]), sidesOf(image)))
            return false;
        if (!kPhotographs.contains(own.kind) ||
            (own.inspection->view.channels() == 1 && source.inspection->view.channels() > 1))
            return true;
        const double zoom = sidesOf(m_trace.steps[m_path.back()]).width / sidesOf(image).width;
        const bool keepsZoom = std::abs(zoom * sidesOf(source).width / sidesOf(own).width - 1) < 0.05;
        const Motion whole = Motion::resizing(sidesOf(own), sidesOf(source));
        return keepsZoom &&
               agreementOf(m_routes.greyOf(own.number), m_routes.greyOf(source.number), whole) >= kGoodAgreement;
    }

    /// How well a step of the partner shows its source under the first moves of the image.
    std::optional<double> agreementAt(std::size_t moves, Index step) {
        const Index source = m_path.front();
        const Motion motion =
            Motion::resizing(sidesOf(m_trace.steps[source]), sidesOf(m_trace.steps[m_route.source]))
                .then(m_route.motionOf(moves))
                .then(Motion::resizing(sidesOf(m_trace.steps[m_route.stepAfter(moves)]), sidesOf(m_trace.steps[step])));
        return agreementOf(m_routes.greyOf(source), m_routes.greyOf(step), motion);
    }

    /// A mask that was turned into edges or distances disagrees too. So each step needs a motion or a random draw.
    bool isOnlyMoved() {
        for (std::size_t at = 1; at < m_path.size(); ++at) {
            const Step& step = m_trace.steps[m_path[at]];
            if (!step.isAugmentation && (!step.isExplained() || step.has(CauseId::Remapped)) &&
                !fitMotion(m_routes.greyOf(m_path[at - 1]), m_routes.greyOf(m_path[at])))
                return false;
        }
        return true;
    }

    bool changesFraming(std::size_t at) {
        const Motion whole =
            Motion::resizing(sidesOf(m_trace.steps[m_path[at - 1]]), sidesOf(m_trace.steps[m_path[at]]));
        return !(agreementOf(m_routes.greyOf(m_path[at - 1]), m_routes.greyOf(m_path[at]), whole) >= kGoodAgreement);
    }

    /// Finds the last point at which the two are in step. What comes next on either side parts them.
    void blame(TargetFit& fit) {
        std::size_t moves = 0;
        std::size_t own = 0;
        for (std::size_t count = 0; count <= m_route.moves.size(); ++count)
            for (std::size_t at = own; at < m_path.size(); ++at)
                if (agreementAt(count, m_path[at]) >= kGoodAgreement)
                    std::tie(moves, own) = std::pair(count, at);
        const auto rest = std::span(m_route.moves).subspan(moves);
        const auto move = std::ranges::find_if_not(rest, &Move::keepsFraming);
        do
            ++own;
        while (own < m_path.size() && !changesFraming(own));
        if (move != rest.end())
            fit.move = *move;
        if (own < m_path.size()) {
            fit.result = fit.move ? PartnerResult::MovedOtherwise : PartnerResult::MovedAlone;
            fit.culprit = m_path[own];
        } else if (fit.move) {
            fit.result = PartnerResult::Stayed;
            fit.culprit = fit.move->to;
            fit.isAsStored = sidesOf(m_trace.steps[fit.source]) == sidesOf(m_trace.steps[fit.target]) &&
                             sidesOf(m_trace.steps[fit.target]) != m_route.moves.back().after;
        }
    }

    const Trace& m_trace;
    Routes& m_routes;
    Route m_route;
    std::vector<Index> m_path; ///< The partner's steps that show something.
};

} // namespace

TargetFit fitPartner(const Trace& trace, Routes& routes, Index partner, Index image) {
    const std::vector<Route>& found = routes.to(image);
    // Which tile of a mosaic a mask's source belongs to is not known.
    const auto isPasted = [&](Index step) {
        return trace.steps[step].isInPlace && trace.steps[step].inputs.size() > 1;
    };
    if (found.empty() || !trace.steps[partner].judged ||
        (found.size() > 1 && std::ranges::any_of(trace.pathTo(image), isPasted)))
        return {.target = partner, .source = trace.pathTo(partner).front()};
    return PartnerTracker(trace, routes, found.front(), partner).fit();
}

} // namespace ti
