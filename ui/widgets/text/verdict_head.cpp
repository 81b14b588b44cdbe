#include "ui/widgets/text/verdict_head.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

VerdictHead::VerdictHead() {
    m_outcomeLabel->setObjectName("outcome");
    setLayout(column({m_outcomeLabel, m_title, m_detail}, kUnit / 2));
}

void VerdictHead::say(Tone tone, const VerdictWords& words) {
    m_outcomeLabel->set(tone, qs(words.outcomeLabel));
    m_title->setPlainText(qs(words.title));
    m_detail->say(qs(words.detail));
}

} // namespace ti::ui
