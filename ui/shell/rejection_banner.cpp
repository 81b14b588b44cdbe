#include "ui/shell/rejection_banner.hpp"

#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/banner.hpp"

namespace ti::ui {

RejectionBanner::RejectionBanner(const Workspace& workspace) {
    constexpr qsizetype kMostShown = 4;
    auto* dismiss = new Button(tr("Dismiss"));
    dismiss->describe("Esc");
    auto* banner = new Banner(dismiss);
    setObjectName("rejection");
    setLayout(row({banner}));
    layout()->setContentsMargins(kUnit, kUnit, kUnit, kUnit);
    hide();
    connect(dismiss, &Button::clicked, this, &QWidget::hide);
    connect(&workspace.documents, &DocumentList::recovered, this, &QWidget::hide);
    connect(&workspace.notifications, &Notifications::rejected, this,
            [this, banner, kMostShown](const QString& message) {
                if (isHidden())
                    m_rejections.clear();
                m_rejections << message;
                banner->say(Tone::Fault,
                            m_rejections.size() == 1 ? tr("Rejected")
                                                     : tr("%1 rejections; the latest are").arg(m_rejections.size()),
                            m_rejections.last(std::min(m_rejections.size(), kMostShown)).join('\n'));
                show();
            });
}

} // namespace ti::ui
