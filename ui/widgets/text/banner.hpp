#pragma once

#include "ui/widgets/text/marked_line.hpp"

namespace ti::ui {

/// A notice on a tinted background, with room for a button. It starts hidden.
class Banner : public QWidget {
public:
    explicit Banner(QWidget* button);

    void say(Tone tone, const QString& heading, const QString& text = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    MarkedLine* m_line = new MarkedLine(Tone::Neutral, {}, TextStyle::Strong);
};

} // namespace ti::ui
