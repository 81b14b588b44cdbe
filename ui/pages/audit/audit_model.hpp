#pragma once

#include "ui/scenes/scene.hpp"
#include "ui/scenes/tiles.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// What the audit's page shows: the cases of one finding, or some of the dataset's images.
struct AuditTopic {
    enum class Type : std::uint8_t { Finding, Split, NoObjects, Class };

    Type type = Type::Split;
    std::string finding; ///< Its label, which stays the same from one result to the next.
    Index number = 0;    ///< The split, or the class's id.

    bool operator==(const AuditTopic&) const = default;
};

/// The chosen topic of an audit, its tiles, and the selected one.
class AuditModel : public QObject {
    Q_OBJECT
public:
    explicit AuditModel(Workspace& workspace);

    /// Null until the labels have been read.
    [[nodiscard]] const Audit* audit() const { return m_shown ? m_shown->audit.get() : nullptr; }
    [[nodiscard]] const AuditTopic& topic() const { return m_topic; }
    /// Null unless the topic is a finding.
    [[nodiscard]] const Finding* finding() const { return m_shown ? m_shown->finding : nullptr; }
    [[nodiscard]] std::optional<Index> splitFilter() const { return m_split; }
    [[nodiscard]] Tiles tiles() const;
    [[nodiscard]] Index count() const { return m_shown ? std::ssize(m_shown->members) : 0; }
    [[nodiscard]] Index selected() const { return m_selected; }
    /// A tile of an image with no finding is a case with no detail.
    [[nodiscard]] AuditCase caseAt(Index tile) const { return m_shown->caseAt(tile); }
    [[nodiscard]] const Scene& preview() const { return m_preview; }
    /// The number of images that have no object, for a dataset with boxes.
    [[nodiscard]] Index withoutObjects() const { return m_shown->withoutObjects; }

    void choose(const AuditTopic& topic);
    void chooseNextFinding();
    /// It narrows every topic but a split.
    void filterBySplit(std::optional<Index> split);
    void select(Index tile);
    /// Opens the tile's image on its own page, or compares it with its original.
    void open(Index tile) const;
    /// Copies the files to remove, or else all the files that are shown, one to a line.
    void copyFiles() const;

signals:
    void shownChanged();
    void selectionChanged();
    void previewChanged();

private:
    struct Shown {
        std::shared_ptr<const Audit> audit;
        const Finding* finding = nullptr;
        std::vector<Index> members; ///< The finding's cases, or else items.
        Index withoutObjects = 0;

        [[nodiscard]] static Shown of(std::shared_ptr<const Audit> audit, const AuditTopic& topic,
                                      std::optional<Index> split);
        [[nodiscard]] AuditCase caseAt(Index tile) const;
    };

    void takeResult();
    void refresh();
    void show(Index tile);

    Workspace& m_workspace;
    AuditTopic m_topic;
    bool m_isChosen = false; ///< Until the user chooses, the topic follows the worst finding.
    std::optional<Index> m_split;
    std::shared_ptr<const Shown> m_shown;
    Index m_selected = -1;
    Scene m_preview;
    Job m_listingJob;
    Job m_previewJob;
};

} // namespace ti::ui
