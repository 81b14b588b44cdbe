#include "ui/pages/verdict/code_box.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

CodeBox::CodeBox(Context context, Command copy)
    : m_copy(new Button(context.commands[copy], tr("Copy"))), m_lower(widgetWith(column({named("code", m_code)}))) {
    constexpr int kPadding = kUnit * 3 / 2;
    QWidget* upper = widgetWith(
        column({widgetWith(row({m_title, nullptr, named("dialect", m_dialect), m_copy})), named("action", m_text)},
               kUnit / 2));
    upper->layout()->setContentsMargins(kPadding, kUnit, kUnit, kUnit);
    m_lower->layout()->setContentsMargins(kPadding, kUnit, kUnit, kUnit);
    setLayout(column({upper, m_lower}, 0));
    m_dialect->describe(tr("The language of the code (K)"));
    m_code->setAccessibleName(tr("Code"));
    m_dialect->setMenu([&workspace = context.workspace](QMenu& menu) {
        for (const Dialect dialect : kDialects)
            addChoice(menu, qs(titleOf(dialect)), dialect == workspace.codeLanguage.of(workspace.navigation.current()),
                      [&workspace, dialect] { workspace.codeLanguage.choose(dialect); });
    });
}

void CodeBox::set(const Advice& advice, bool urgent) {
    m_title->setPlainText(advice.title);
    m_text->say(advice.text);
    m_code->setCode(advice.code.trimmed());
    m_lower->setVisible(!code().isEmpty());
    m_dialect->setText(advice.language);
    m_dialect->setVisible(!advice.language.isEmpty());
    m_copy->setLook(urgent ? Button::Look::Primary : Button::Look::Link);
}

void CodeBox::copy(Workspace& workspace) const {
    if (code().isEmpty())
        workspace.notifications.copy(m_text->text(), tr("the fix"));
    else
        workspace.notifications.copy(code(), tr("the code"));
}

void CodeBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_lower->isVisible()) {
        painter.setClipRect(m_lower->geometry());
        paintBox(painter, rect(), colourOf(Background::Field));
        painter.setClipping(false);
        painter.fillRect(0, m_lower->y(), width(), 1, lineColour());
    }
    paintBox(painter, rect(), {}, lineColour());
}

} // namespace ti::ui
