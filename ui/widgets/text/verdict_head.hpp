#pragma once

#include "core/report/verdict.hpp"
#include "ui/widgets/text/marked_line.hpp"

namespace ti::ui {

/// The outcome, the verdict as a title, and a few plain sentences.
class VerdictHead : public QWidget {
public:
    VerdictHead();

    void say(Tone tone, const VerdictWords& words);

private:
    MarkedLine* m_outcomeLabel = new MarkedLine(Tone::Neutral, {}, TextStyle::Heading);
    Label* m_title = new Label({}, TextStyle::Title);
    Label* m_detail = new Label;
};

} // namespace ti::ui
