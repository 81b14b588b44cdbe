#pragma once

#include "core/trace/targets/coordinates.hpp"
#include "core/trace/targets/routes.hpp"

namespace ti {

/// Follows a sample's boxes or keypoints. It moves the annotation as the image was moved, in every format that the
/// annotation may have, and looks for the result in the later tables.
class TableTracker {
public:
    /// `table` and `image` are the steps that the sample holds.
    TableTracker(const Trace& trace, Routes& routes, Index table, Index image);

    [[nodiscard]] TargetFit fit() const;
    /// Whether this table holds the annotation as the sample's image shows it.
    [[nodiscard]] bool isInStep(Index table) const { return readingInStep(table, m_image).has_value(); }
    /// The steps that the sample's table was made from, and that table, in order.
    [[nodiscard]] const std::vector<Index>& tables() const { return m_tables; }
    /// One of these tables in the pixels of an image. Its format is the one in which it fits any of the image's steps.
    [[nodiscard]] std::vector<Corners> shapesOn(Index table, Index image) const;

private:
    /// A shape lies between these two. Clipping it or not, and enclosing it after a rotation, are both right.
    struct Expected {
        Corners inner;
        Corners outer;
    };

    [[nodiscard]] std::vector<Index> annotationsOf(const Route& route) const;
    /// With `skipped`, as if that step had moved nothing.
    [[nodiscard]] std::vector<Expected> expectedAt(Index image, std::optional<Index> skipped = {}) const;
    void addExpected(const Step& annotation, const Route& route, std::optional<Index> skipped,
                     std::vector<Expected>& expected) const;
    [[nodiscard]] bool matches(const std::vector<Corners>& shapes, const std::vector<Expected>& expected,
                               Sides image) const;
    [[nodiscard]] std::optional<TableReading> readingThatMatches(Index table, const std::vector<TableReading>& readings,
                                                                 const std::vector<Expected>& expected,
                                                                 Sides image) const;
    [[nodiscard]] std::optional<TableReading> readingInStep(Index table, Index image,
                                                            std::optional<Index> skipped = {}) const;
    [[nodiscard]] bool looksLikeCoordinates() const;
    [[nodiscard]] TargetFit fitInStep(const TableReading& reading) const;
    [[nodiscard]] bool mayBeAnnotatedAfter(const Move& move) const;
    [[nodiscard]] std::optional<TargetFit> fitIfStayed() const;
    [[nodiscard]] TargetFit fitAfterBeingInStep(Index lastInStep) const;
    [[nodiscard]] std::optional<Index> annotationTakenForCorners() const;
    [[nodiscard]] TargetFit fitIfNeverInStep() const;
    [[nodiscard]] std::optional<Move> firstMoveNotFollowed(Route route) const;

    const Trace& m_trace;
    Routes& m_routes;
    Index m_table;
    Index m_image;
    bool m_areBoxes;
    std::vector<Index> m_tables;
    std::vector<Index> m_annotations; ///< The tables that were made from no other.
    std::vector<Move> m_moves;        ///< Those of all routes to the image, in the order of their steps.
    mutable std::map<Index, std::vector<Expected>> m_expected;
};

} // namespace ti
