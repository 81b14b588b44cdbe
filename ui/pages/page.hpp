#pragma once

#include <QWidget>

namespace ti::ui {

/// The base class of the pages, one of which fills the window. A page's header also spans the list of files.
class Page : public QWidget {
public:
    /// Returns null if the page has no header.
    [[nodiscard]] QWidget* header() const { return m_header; }

    /// Handles Esc by closing what the user opened last on the page. Returns false if there was nothing to close.
    virtual bool stepBack() { return false; }

protected:
    void setHeader(QWidget* header) { m_header = header; }

private:
    QWidget* m_header = nullptr;
};

} // namespace ti::ui
