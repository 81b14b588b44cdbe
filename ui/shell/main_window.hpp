#pragma once

#include "ui/pages/page.hpp"
#include "ui/shell/files_pane.hpp"
#include "ui/shell/menu_bar.hpp"
#include "ui/state/context.hpp"

#include <QBoxLayout>
#include <QMainWindow>
#include <QSettings>

#include <map>

namespace ti::ui {

/// Places the pages, the list of files and the bars, and takes drops. It holds no tensor and no job.
class MainWindow : public QMainWindow {
public:
    MainWindow(Workspace& workspace, const Commands& commands);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void restoreSettings();
    void cancel();
    void showFiles();
    void refresh();
    /// Pages are made when first shown, which shortens the start.
    [[nodiscard]] Page* makePage(PageId page) const;

    Context m_context;
    QSettings m_settings;
    QVBoxLayout* m_headers;
    QVBoxLayout* m_body;
    MenuBar* m_menus;
    FilesPane* m_files;
    QWidget* m_rejections;
    std::map<PageId, Page*> m_pages;
    Page* m_front = nullptr;
    std::optional<bool> m_filesWanted; ///< It is unset until the user shows or hides the list.
};

/// Returns the window's initial size on a screen with this much room.
[[nodiscard]] QSize firstSizeWithin(QSize room);

} // namespace ti::ui
