#pragma once

#include "ui/state/workspace.hpp"

#include <QLineEdit>
#include <QTreeWidget>

#include <map>

namespace ti::ui {

/// The open files and their entries, each with its own outcome and its shape.
class FilesPane : public QWidget {
public:
    explicit FilesPane(Workspace& workspace);

    /// Moves the keyboard focus to the search field.
    void startSearch();

private:
    struct Line {
        QTreeWidgetItem* item = nullptr;
        std::weak_ptr<const Source> listed;
        std::map<const Entry*, QTreeWidgetItem*> entries;
    };

    void choose(QTreeWidgetItem* item);
    void listEntries(Line& line, const Source& source);
    void refreshLine(const Document& document, Line& line);
    void refreshTraceLines();
    void refreshModelLine();
    void refreshModelPairLine();
    void refresh();

    Workspace& m_workspace;
    QLineEdit* m_search = new QLineEdit;
    QTreeWidget* m_tree = new QTreeWidget;
    std::map<const Document*, Line> m_lines;
    std::vector<QTreeWidgetItem*> m_traceLines; ///< These rows come after the documents.
    QTreeWidgetItem* m_modelLine = nullptr;     ///< This row and the next come last.
    QTreeWidgetItem* m_modelPairLine = nullptr;
    bool m_outdated = false;
};

} // namespace ti::ui
