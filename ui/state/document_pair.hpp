#pragma once

#include "core/render/difference.hpp"
#include "ui/state/document.hpp"

namespace ti::ui {

/// Two documents that are being compared. The comparison is repeated whenever either is reloaded or read another way.
class DocumentPair : public QObject {
    Q_OBJECT
public:
    /// The part of both tensors that is shown, in terms of their stored layout.
    struct ItemAndChannel {
        Index item = 0;
        Index channel = 0;

        bool operator==(const ItemAndChannel&) const = default;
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

    DocumentPair(Document& a, Document& b, QObject* parent);

    [[nodiscard]] Document& a() const { return *m_a; }
    [[nodiscard]] Document& b() const { return *m_b; }
    [[nodiscard]] bool contains(const Document* document) const { return document == m_a || document == m_b; }
    [[nodiscard]] const Compared& compared() const { return m_compared; }
    [[nodiscard]] const std::shared_ptr<const Comparison>& result() const { return m_compared.comparison; }
    [[nodiscard]] const std::shared_ptr<const PairView>& view() const { return m_view; }
    [[nodiscard]] const CauseSet& undone() const { return m_undone; }
    [[nodiscard]] Tolerance tolerance() const { return m_tolerance; }
    /// Returns a verdict for each entry if both files are containers, whose entries are matched by name.
    [[nodiscard]] const std::vector<EntryVerdict>& entries() const { return m_entries; }
    /// Says why the comparison failed, and is empty otherwise.
    [[nodiscard]] const QString& problem() const { return m_problem; }
    [[nodiscard]] ItemAndChannel position() const;

    void goTo(ItemAndChannel position);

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
    std::pair<SourcePtr, SourcePtr> m_sourcesOfEntries;
    QString m_problem;
    bool m_outdated = false;
    std::string m_comparedEntry;
    ItemAndChannel m_drawnPosition;
    /// The position normally comes from B's view. This is used instead if B's items are not the stored ones, as with
    /// the slices of a volume.
    ItemAndChannel m_ownPosition;
    bool m_shapeHintGiven = false;
    bool m_openedOnEntry = false;
    Job m_compareJob{Job::Pool::General, [this](const QString& cause) { fail(cause); }};
    Job m_entriesJob{Job::Pool::General, [this](const QString& cause) { failToCompareEntries(cause); }};
    Job m_viewJob{Job::Pool::Drawing, [this](const QString& cause) { fail(cause); }};
};

} // namespace ti::ui
