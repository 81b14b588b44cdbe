#include "ui/shell/status_bar.hpp"

#include "ui/jobs/job_tracker.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QProgressBar>

namespace ti::ui {

StatusBar::StatusBar(Context context) {
    constexpr std::chrono::seconds kMessageTime(6);
    setFixedHeight(3 * kUnit);
    setLayout(row({named("readout", m_readout), nullptr, named("message", m_message)}, kMargin));
    layout()->setContentsMargins(kMargin, 0, kUnit, 0);
    followActivity(context.commands);
    auto* palette = new Button(context.commands[Command::Palette], tr("Ctrl+K commands"), Button::Look::Link);
    palette->setFont(fontOf(TextStyle::Small));
    layout()->addWidget(palette);
    auto* timer = new QTimer(this);
    timer->setSingleShot(true);
    connect(timer, &QTimer::timeout, m_message, &Label::clear);
    connect(&context.workspace.notifications, &Notifications::statusMessage, this,
            [this, timer, kMessageTime](const QString& message) {
                m_message->setPlainText(message);
                timer->start(kMessageTime);
            });
    connect(&context.workspace.notifications, &Notifications::hoverText, m_readout, &Label::setPlainText);
    connect(&context.workspace.navigation, &Navigation::changed, m_readout, &Label::clear);
}

void StatusBar::followActivity(const Commands& commands) {
    // Shorter jobs are not shown, so that the progress bar does not blink at every key press.
    constexpr std::chrono::milliseconds kTick(150);
    auto* text = new Label({}, TextStyle::Small, TextColour::Text, Label::Fit::Elide);
    auto* progress = new QProgressBar;
    progress->setFixedSize(16 * kUnit, kUnit / 2);
    progress->setAccessibleName(tr("Progress"));
    QWidget* box = named(
        "activity",
        widgetWith(row({text, progress, new Button(commands[Command::Cancel], tr("Cancel"), Button::Look::Link)})));
    layout()->addWidget(box);
    box->hide();
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [=] {
        text->setPlainText(JobTracker::instance().label());
        progress->setValue(static_cast<int>(100 * JobTracker::instance().progress()));
        box->show();
    });
    connect(&JobTracker::instance(), &JobTracker::changed, this, [=] {
        if (JobTracker::instance().label().isEmpty()) {
            timer->stop();
            box->hide();
        } else if (!timer->isActive()) {
            timer->start(kTick);
        }
    });
}

} // namespace ti::ui
