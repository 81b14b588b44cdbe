#include "ui/widgets/text/verdict_head.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

VerdictHead::VerdictHead() {
    m_kicker->setObjectName("outcome");
    setLayout(column({m_kicker, m_title, m_detail}, kUnit / 2));
}

void VerdictHead::say(Tone tone, const VerdictWords& words) {
    m_kicker->set(tone, qs(words.kicker));
    m_title->setPlainText(qs(words.title));
    m_detail->say(qs(words.detail));
}

} // namespace ti::ui
