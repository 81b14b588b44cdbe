#pragma once

#include "core/render/difference.hpp"
#include "ui/state/document.hpp"

namespace ti::ui {

/// Two documents that are being compared. The comparison is repeated whenever either is reloaded or read another way.
class Pairing : public QObject {
    Q_OBJECT
public:
    /// The part of both tensors that is shown, in terms of their stored layout.
    struct Place {
        Index item = 0;
        Index channel = 0;

        bool operator==(const Place&) const = default;
    };

    struct EntryVerdict {
        std::string name;
        std::string nameInB;
        CompareVerdict verdict;
        Tone tone;
        std::string problem;

        [[nodiscard]] bool differs() const { return verdict >= CompareVerdict::Explained; }
        [[nodiscard]] bool canShowDifference() const { return differs() && problem.empty(); }
    };

    Pairing(Document& a, Document& b, QObject* parent);

    [[nodiscard]] Document& a() const { return *m_a; }
    [[nodiscard]] Document& b() const { return *m_b; }
    [[nodiscard]] const Compared& compared() const { return m_compared; }
    [[nodiscard]] const std::shared_ptr<const Comparison>& result() const { return m_compared.comparison; }
    [[nodiscard]] const std::shared_ptr<const PairView>& view() const { return m_view; }
    [[nodiscard]] const CauseSet& undone() const { return m_undone; }
    [[nodiscard]] Tolerance tolerance() const { return m_tolerance; }
    /// Returns a verdict for each entry if both files are containers, whose entries are matched by name.
    [[nodiscard]] const std::vector<EntryVerdict>& entries() const { return m_entries; }
    /// Says why the comparison failed, and is empty otherwise.
    [[nodiscard]] const QString& problem() const { return m_problem; }
    [[nodiscard]] Place place() const;

    void goTo(Place place);

    void setUndone(CauseSet causes);
    void setTolerance(Tolerance tolerance);

signals:
    void resultChanged();
    void viewChanged();

private:
    void recompute();
    void openOnDifference();
    void compareEntries();
    void openFirstDiffering();
    void redraw();
    void fail(const QString& cause);
    void failToCompareEntries(const QString& cause);

    Document* m_a;
    Document* m_b;
    Tolerance m_tolerance;
    CauseSet m_undone;
    Compared m_compared;
    std::shared_ptr<const PairView> m_view;
    std::vector<EntryVerdict> m_entries;
    std::pair<SourcePtr, SourcePtr> m_listed;
    QString m_problem;
    bool m_outdated = false;
    std::string m_comparedEntry;
    Place m_drawnPlace;
    /// The position normally comes from B's view. This is used instead if B's items are not the stored ones, as with
    /// the slices of a volume.
    Place m_ownPlace;
    bool m_offeredToLend = false;
    bool m_openedOnEntry = false;
    Job m_compareJob{Job::Lane::Files, [this](const QString& cause) { fail(cause); }};
    Job m_entriesJob{Job::Lane::Files, [this](const QString& cause) { failToCompareEntries(cause); }};
    Job m_viewJob{Job::Lane::Frames, [this](const QString& cause) { fail(cause); }};
};

} // namespace ti::ui
