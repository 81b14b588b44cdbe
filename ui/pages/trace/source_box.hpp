#pragma once

#include "core/trace/recording.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// A few numbered lines of the user's source, with those of one statement tinted.
class SourceBox : public QWidget {
public:
    SourceBox();

    void set(const QString& heading, const Site& site, Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Label* m_heading = new Label({}, TextStyle::Body, TextColour::Quiet, Label::Fit::Elide);
    QWidget* m_lines;
    std::vector<QWidget*> m_marked;
    Tone m_tone = Tone::Neutral;
};

} // namespace ti::ui
