#pragma once

#include "ui/panels/panels.hpp"

#include <QMainWindow>
#include <QSettings>

#include <map>

class QMenu;
class QSplitter;
class QStackedWidget;

namespace ti::ui {

class Card;

/// Places the panels and menus, and takes drops. It holds no tensor and no job.
class MainWindow : public QMainWindow {
public:
    MainWindow(Workspace& workspace, const Commands& commands);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addMenus();
    void addBanner(QWidget* above);
    void fillRecentMenu(QMenu* menu);
    void refresh();
    /// Pages are made when first shown, which shortens the start.
    [[nodiscard]] QWidget* makePage(Workspace::Page page);
    [[nodiscard]] QSplitter* split(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                                   const QList<int>& sizes);

    Context m_context;
    QSettings m_settings;
    QStackedWidget* m_stack;
    QWidget* m_files;
    Card* m_banner = nullptr;
    QStringList m_rejections;
    std::map<Workspace::Page, QWidget*> m_pages;
};

} // namespace ti::ui
