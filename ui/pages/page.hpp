#pragma once

#include <QWidget>

namespace ti::ui {

/// What fills the window for one kind of work. Its header spans the window, above the list of files too.
class Page : public QWidget {
public:
    /// Null for a page that has none.
    [[nodiscard]] QWidget* header() const { return m_header; }

    /// For Esc: closes whatever the user has opened last on the page. False if there is nothing.
    virtual bool stepBack() { return false; }

protected:
    void setHeader(QWidget* header) { m_header = header; }

private:
    QWidget* m_header = nullptr;
};

} // namespace ti::ui
