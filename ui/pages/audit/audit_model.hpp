#pragma once

#include "core/inspector/folder_audit.hpp"
#include "ui/scenes/tiles.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// The files of the audited folder, grouped by cause. It audits again whenever the contract changes.
class AuditModel : public QObject {
    Q_OBJECT
public:
    explicit AuditModel(Workspace& workspace);

    [[nodiscard]] Tone tone() const;
    /// Says how many files have a problem, or why the audit has no result.
    [[nodiscard]] QString summary() const;
    /// Says what the files were checked against, and gives the mean and std of those that pass.
    [[nodiscard]] QString details() const;
    [[nodiscard]] Tiles tiles() const;

    /// These return -1 and null until there are files. The document belongs to the audit and is not in the list of open
    /// files.
    [[nodiscard]] Index selected() const { return m_selected; }
    [[nodiscard]] Document* document() const { return m_document.get(); }

    struct File {
        QString path;
        QString name; ///< The path relative to the audited folder.
        Tone tone;
        QString cause;
        QString details;
    };
    [[nodiscard]] const File& file(Index number) const { return (*m_files)[number]; }

    void select(Index number);
    void open(Index number) const;

signals:
    void filesChanged();
    /// Another file was selected, or the selected file has finished loading.
    void selectionChanged();

private:
    void run();
    void take(const FolderAudit& audit);
    void fail(const QString& cause);

    Workspace& m_workspace;
    bool m_outdated = false;
    std::optional<FolderAudit> m_audit;
    QString m_problem;
    std::shared_ptr<const std::vector<File>> m_files = std::make_shared<const std::vector<File>>();
    Index m_selected = -1;
    QString m_selectedPath;
    std::unique_ptr<Document> m_document;
    Job m_job{Job::Pool::General, [this](const QString& cause) { fail(cause); }};
};

} // namespace ti::ui
