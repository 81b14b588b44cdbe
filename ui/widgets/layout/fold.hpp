#pragma once

#include "ui/widgets/controls/button.hpp"

namespace ti::ui {

/// A collapsible section. Its content is created when it is first expanded, which speeds up the start.
class Fold : public QWidget {
public:
    /// `beside` stands left of the title.
    Fold(const QString& title, std::function<QWidget*()> makeContent, QWidget* beside = nullptr);

    [[nodiscard]] bool isOpen() const { return m_content != nullptr && !m_content->isHidden(); }
    /// Opening scrolls the content into view.
    void setOpen(bool open);

private:
    Button* m_title;
    std::function<QWidget*()> m_makeContent;
    QWidget* m_content = nullptr;
};

} // namespace ti::ui
