#include "core/trace/targets/table_tracker.hpp"

#include "core/meaning/kinds/clues.hpp"

#include <cmath>

namespace ti {
namespace {

using Result = TargetFit::Result;

/// What is left of a box if the object in it is a thin ellipse, or is cut by the border, and is then rotated.
Corners coreOf(const Corners& box) {
    constexpr double kShare = 0.3;
    return {box.left + kShare * box.width(), box.top + kShare * box.height(), box.right - kShare * box.width(),
            box.bottom - kShare * box.height()};
}

bool hasArea(const Corners& box) {
    return box.width() >= 1 && box.height() >= 1;
}

bool encloses(const Corners& outer, const Corners& inner, double slack) {
    return inner.left >= outer.left - slack && inner.top >= outer.top - slack && inner.right <= outer.right + slack &&
           inner.bottom <= outer.bottom + slack;
}

bool isInside(const Corners& point, Sides image) {
    return point.left > 0 && point.top > 0 && point.left < image.width - 1 && point.top < image.height - 1;
}

Index rowsOf(const Step& table) {
    return table.shape.size() == 1 ? 1 : elementCount(table.shape) / table.shape.back();
}

/// An annotation matches itself in any format. The right one is likelier to keep its shapes inside the image.
std::vector<TableReading> mostInsideFirst(const Step& table, Sides image) {
    std::vector<TableReading> readings = plainReadingsOf(table.shape, image);
    std::ranges::stable_sort(readings, {}, [&](const TableReading& reading) {
        const std::vector<Corners> shapes = reading.shapesIn(*table.values);
        return std::pair(reading.isYFirst,
                         std::ranges::count_if(shapes, [&](const Corners& shape) { return shape.leaves(image); }));
    });
    return readings;
}

bool isNamedAsCoordinates(const Step& table) {
    std::string name = table.variable;
    std::ranges::replace(name, '[', '.');
    std::erase_if(name, [](char letter) { return letter == ']' || letter == '\''; });
    const Clues clues(name);
    return table.isDeclaredTarget || clues.namesBoxes() || clues.namesKeypoints() ||
           clues.isCalled({"point", "pt", "coord"});
}

} // namespace

TableTracker::TableTracker(const Trace& trace, Routes& routes, Index table, Index image)
    : m_trace(trace), m_routes(routes), m_table(table), m_image(image),
      m_areBoxes(trace.steps[table].kind == Kind::Boxes), m_tables(trace.ancestorsOf(table)) {
    const auto isOfOtherKind = [&](Index step) {
        return trace.steps[step].kind != trace.steps[table].kind || !trace.steps[step].values;
    };
    std::erase_if(m_tables, isOfOtherKind);
    for (const Index step : m_tables)
        if (std::ranges::all_of(trace.steps[step].inputs, isOfOtherKind))
            m_annotations.push_back(step);
    for (const Route& route : routes.to(image))
        std::ranges::copy_if(route.moves, std::back_inserter(m_moves), &Move::moves);
    std::ranges::stable_sort(m_moves, {}, &Move::to);
}

/// The tiles of a mosaic and their annotations are read in the same order. If their numbers differ, any may belong to
/// any.
std::vector<Index> TableTracker::annotationsOf(const Route& route) const {
    std::set<Index> sources;
    for (const Route& other : m_routes.to(m_image))
        sources.insert(other.source);
    if (sources.size() != m_annotations.size() || !sources.contains(route.source) || !m_routes.areComplete())
        return m_annotations;
    return {m_annotations[std::distance(sources.begin(), sources.find(route.source))]};
}

void TableTracker::addExpected(const Step& annotation, const Route& route, std::optional<Index> skipped,
                               std::vector<Expected>& expected) const {
    for (std::size_t start = 0; start <= route.moves.size(); ++start) {
        const Sides sides = sidesOf(m_trace.steps[route.stepAfter(start)]);
        for (const TableReading& reading : plainReadingsOf(annotation.shape, sides)) {
            const std::vector<Corners> shapes = reading.shapesIn(*annotation.values);
            for (const Corners& shape : lieIn(sides, shapes, m_areBoxes) ? shapes : std::vector<Corners>()) {
                Expected moved{shape, shape};
                for (const Move& move : std::span(route.moves).subspan(start)) {
                    if (move.to == skipped)
                        continue;
                    moved.outer = move.motion.around(moved.outer);
                    if (hasArea(moved.inner))
                        moved.inner =
                            clippedTo(move.after,
                                      move.motion.around(move.motion.keepsAxes() ? moved.inner : coreOf(moved.inner)));
                }
                expected.push_back(moved);
            }
        }
        // Coordinates that were computed out of sight may be meant for the image as it was by then, or at its final
        // size.
        if (start == route.moves.size() || !annotation.isComputed)
            return;
        const bool isMadeAfterMove = annotation.role != StepRole::Arrival &&
                                     route.moves[start].to < annotation.number && m_routes.to(m_image).size() == 1;
        if (!isMadeAfterMove && !route.moves[start].keepsFraming())
            return;
    }
}

std::vector<TableTracker::Expected> TableTracker::expectedAt(Index image, std::optional<Index> skipped) const {
    if (const auto known = m_expected.find(image); known != m_expected.end() && !skipped)
        return known->second;
    std::vector<Expected> expected;
    for (const Route& route : m_routes.to(image))
        for (const Index annotation : annotationsOf(route))
            addExpected(m_trace.steps[annotation], route, skipped, expected);
    return skipped ? expected : m_expected[image] = expected;
}

bool TableTracker::matches(const std::vector<Corners>& shapes, const std::vector<Expected>& expected,
                           Sides image) const {
    constexpr Index kMostShapes = 48;
    // Some boxes may be cut in ways that were not seen. Points lie closer together, so more of them have to match.
    const double share = m_areBoxes ? 0.6 : 0.8;
    const double slack = 1.5 + (m_areBoxes ? 0.02 : 0.012) * std::max(image.width, image.height);
    Index visible = 0;
    Index found = 0;
    for (const Corners& whole : shapes) {
        const Corners shape = m_areBoxes ? clippedTo(image, whole.uncrossed()) : whole;
        if (!(m_areBoxes ? hasArea(shape) : isInside(shape, image)) || visible == kMostShapes)
            continue;
        ++visible;
        found += std::ranges::any_of(expected,
                                     [&](const Expected& one) {
                                         return encloses(one.outer, shape, slack) &&
                                                (hasArea(one.inner) ? encloses(shape, one.inner, slack)
                                                                    : !m_areBoxes || !hasArea(coreOf(coreOf(shape))));
                                     })
                     ? 1
                     : 0;
    }
    return found > 0 && static_cast<double>(found) >= share * static_cast<double>(visible);
}

std::optional<TableReading> TableTracker::readingThatMatches(Index table, const std::vector<TableReading>& readings,
                                                             const std::vector<Expected>& expected, Sides image) const {
    const auto found = std::ranges::find_if(readings, [&](const TableReading& reading) {
        return matches(reading.shapesIn(*m_trace.steps[table].values), expected, image);
    });
    return found == readings.end() ? std::nullopt : std::optional(*found);
}

std::optional<TableReading> TableTracker::readingInStep(Index table, Index image, std::optional<Index> skipped) const {
    const Sides sides = sidesOf(m_trace.steps[image]);
    return readingThatMatches(table, plainReadingsOf(m_trace.steps[table].shape, sides), expectedAt(image, skipped),
                              sides);
}

/// A sample may hold any vector, such as a pose or a regression's target, which rightly stays as it is.
bool TableTracker::looksLikeCoordinates() const {
    const Step& table = m_trace.steps[m_table];
    const bool isSquare = table.shape.size() == 2 && table.shape[0] == table.shape[1];
    return (table.shape.size() > 1 && rowsOf(table) > 1 && !isSquare && (m_areBoxes || m_tables.size() > 1)) ||
           std::ranges::any_of(m_tables, [&](Index step) { return isNamedAsCoordinates(m_trace.steps[step]); });
}

TargetFit TableTracker::fitInStep(const TableReading& reading) const {
    const auto isCrossed = [&](Index table, const TableReading& as) {
        const std::vector<Corners> shapes = as.shapesIn(*m_trace.steps[table].values);
        return as.form == BoxForm::Xyxy && 2 * std::ranges::count_if(shapes, &Corners::isCrossed) > std::ssize(shapes);
    };
    if (!isCrossed(m_table, reading))
        return {m_table, Result::InStep};
    Index culprit = m_table;
    for (std::optional<Index> step = m_table; step && m_trace.steps[*step].values; step = m_trace.steps[*step].from) {
        if (m_trace.steps[*step].shape.back() != reading.rowLength || !isCrossed(*step, reading))
            break;
        culprit = *step;
    }
    return {m_table, Result::Crossed, culprit};
}

/// Coordinates that first appear after a resize, and lie in the resized image, may be stored for either size.
bool TableTracker::mayBeAnnotatedAfter(const Move& move) const {
    const auto fitsResizedImage = [&](Index step) {
        const Step& annotation = m_trace.steps[step];
        return std::ranges::any_of(plainReadingsOf(annotation.shape, move.after), [&](const TableReading& reading) {
            return !reading.isNormalized && lieIn(move.after, reading.shapesIn(*annotation.values), m_areBoxes);
        });
    };
    const auto comesAfter = [&](Index step) { return step > move.to; };
    return move.keepsFraming() && std::ranges::all_of(m_annotations, comesAfter) &&
           std::ranges::all_of(m_annotations, fitsResizedImage);
}

std::optional<TargetFit> TableTracker::fitIfStayed() const {
    const auto stayedAt = [&](const Move& move) {
        const bool isFirst = move.to == m_moves.front().to;
        return TargetFit{.target = m_table,
                         .result = Result::Stayed,
                         .culprit = move.to,
                         .move = move,
                         .isAsStored = isFirst && readingInStep(m_table, move.from),
                         .mayBeResizedAlready = mayBeAnnotatedAfter(move)};
    };
    for (const Move& move : m_moves)
        if (readingInStep(m_table, m_image, move.to))
            return stayedAt(move);
    // The table may have missed several moves. The first of them comes after the last image that it fits.
    for (auto move = m_moves.rbegin(); move != m_moves.rend(); ++move)
        if (readingInStep(m_table, move->from))
            return stayedAt(*move);
    return std::nullopt;
}

/// After the image's last move, a table may be encoded in any way. Only a flip of its own is certainly wrong.
TargetFit TableTracker::fitAfterBeingInStep(Index lastInStep) const {
    const Sides sides = sidesOf(m_trace.steps[m_image]);
    for (const Orientation flip : {Orientation{.mirrorColumns = true}, Orientation{.mirrorRows = true}}) {
        std::vector<Expected> flipped = expectedAt(m_image);
        const Motion mirror = Motion::resizing(sides, sides, flip);
        for (Expected& one : flipped)
            one = {hasArea(one.inner) ? mirror.around(one.inner) : one.inner, mirror.around(one.outer)};
        const auto isFlipped = [&](Index table) {
            return table > lastInStep &&
                   readingThatMatches(table, plainReadingsOf(m_trace.steps[table].shape, sides), flipped, sides);
        };
        if (isFlipped(m_table))
            return {m_table, Result::MovedAlone, *std::ranges::find_if(m_tables, isFlipped)};
    }
    return {m_table, Result::InStep};
}

/// Boxes with a width and a height may be moved as if they were two corners, which are then mostly crossed.
std::optional<Index> TableTracker::annotationTakenForCorners() const {
    const std::vector<Route>& routes = m_routes.to(m_image);
    if (!m_areBoxes || m_annotations.size() != 1 || routes.size() != 1)
        return std::nullopt;
    const Step& annotation = m_trace.steps[m_annotations.front()];
    const TableReading corners{.rowLength = annotation.shape.back(), .form = BoxForm::Xyxy};
    const std::vector<Corners> boxes = corners.shapesIn(annotation.values.value());
    const Sides sides = sidesOf(m_trace.steps[m_image]);
    std::vector<Expected> expected;
    for (const Corners& box : boxes) {
        const Corners moved = routes.front().motionOf(routes.front().moves.size()).around(box);
        expected.push_back({clippedTo(sides, moved), moved});
    }
    const bool isMovedSo =
        readingThatMatches(m_table, plainReadingsOf(m_trace.steps[m_table].shape, sides), expected, sides).has_value();
    return isMovedSo && std::ranges::any_of(boxes, &Corners::isCrossed) ? std::optional(annotation.number)
                                                                        : std::nullopt;
}

TargetFit TableTracker::fitIfNeverInStep() const {
    const Sides sides = sidesOf(m_trace.steps[m_image]);
    const Step& table = m_trace.steps[m_table];
    if (readingThatMatches(m_table, encodedReadingsOf(table.shape, sides), expectedAt(m_image), sides))
        return {m_table, Result::InStep};
    if (const std::optional<Index> annotation = annotationTakenForCorners())
        return {m_table, Result::TakenForCorners, *annotation};
    Index annotated = 0;
    for (const Index annotation : m_annotations)
        annotated += m_areBoxes ? rowsOf(m_trace.steps[annotation]) : elementCount(m_trace.steps[annotation].shape);
    // Small numbers around 0 are in units of the script's own.
    const auto [lowest, highest] = std::ranges::minmax(table.values->values());
    const bool isEncoded = lowest < -0.3 * highest && highest < 8;
    if (!m_routes.areComplete() || isEncoded || (m_areBoxes ? rowsOf(table) : elementCount(table.shape)) > annotated)
        return {m_table};
    std::optional<Move> first;
    for (const Route& route : m_routes.to(m_image))
        if (const std::optional<Move> move = firstMoveNotFollowed(route); move && (!first || move->to < first->to))
            first = move;
    return first ? TargetFit{m_table, Result::MovedOtherwise, first->to, first} : TargetFit{m_table};
}

/// Two moves may be followed at once, so this is the move after the last one that some table has followed.
std::optional<Move> TableTracker::firstMoveNotFollowed(Route route) const {
    std::optional<Move> culprit;
    for (; !route.moves.empty(); route.moves.pop_back()) {
        const Move& last = route.moves.back();
        std::vector<Expected> expected;
        for (const Index annotation : annotationsOf(route))
            addExpected(m_trace.steps[annotation], route, std::nullopt, expected);
        const auto follows = [&](Index table) {
            return readingThatMatches(table, plainReadingsOf(m_trace.steps[table].shape, last.after), expected,
                                      last.after)
                .has_value();
        };
        if (last.moves() && std::ranges::any_of(m_tables, follows))
            break;
        culprit = last.moves() ? last : culprit;
    }
    return culprit;
}

TargetFit TableTracker::fit() const {
    const Sides sides = sidesOf(m_trace.steps[m_image]);
    const auto isVisible = [&](const Expected& one) {
        return m_areBoxes ? hasArea(one.inner) : isInside(one.outer, sides);
    };
    if (!looksLikeCoordinates() || std::ranges::none_of(expectedAt(m_image), isVisible))
        return {m_table};
    if (const std::optional<TableReading> reading = readingInStep(m_table, m_image))
        return fitInStep(*reading);
    // The box that an image was cropped to is often returned with it.
    const auto isGuided = [&](const Move& move) { return m_trace.steps[move.to].usesTable; };
    if (m_areBoxes && rowsOf(m_trace.steps[m_table]) == 1 && std::ranges::any_of(m_moves, isGuided))
        return {m_table};
    const auto last = std::find_if(m_tables.rbegin(), m_tables.rend(), [&](Index table) {
        // The boxes of one tile say nothing of the others.
        return (m_routes.to(m_image).size() == 1 || std::ranges::includes(m_trace.ancestorsOf(table), m_annotations)) &&
               isInStep(table);
    });
    // Coordinates from 0 to 1 follow any resize, and may still be multiplied by the size from before it.
    const std::optional<TargetFit> stayed = fitIfStayed();
    if (stayed && (last == m_tables.rend() || stayed->move.value().keepsFraming()))
        return *stayed;
    return last != m_tables.rend() ? fitAfterBeingInStep(*last) : fitIfNeverInStep();
}

std::vector<Corners> TableTracker::shapesOn(Index table, Index image) const {
    const Step& step = m_trace.steps[table];
    const Sides sides = sidesOf(m_trace.steps[image]);
    std::vector<Index> images{image};
    for (const Move& move : m_moves)
        images.insert(images.end(), {move.to, move.from});
    std::optional<TableReading> reading;
    for (auto other = images.begin(); other != images.end() && !reading; ++other) {
        const Sides own = sidesOf(m_trace.steps[*other]);
        reading = readingThatMatches(table, mostInsideFirst(step, own), expectedAt(*other), own);
    }
    for (const TableReading& other : mostInsideFirst(step, sides))
        if (!reading && lieIn(sides, other.shapesIn(*step.values), m_areBoxes))
            reading = other;
    if (!reading)
        return {};
    if (reading->isNormalized)
        reading->toPixels = Motion::scaling(sides.width, sides.height);
    return reading->shapesIn(*step.values);
}

} // namespace ti
