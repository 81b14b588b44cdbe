#include "ui/pages/audit/topic_list.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/text/label.hpp"
#include "ui/widgets/text/outcome_delegate.hpp"

namespace ti::ui {

TopicList::TopicList(AuditModel& model) : m_model(model) {
    useOutcomeDelegate(*this);
    setAccessibleName(tr("Findings, splits and classes"));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (const std::optional<AuditTopic> topic =
                item != nullptr ? m_topics[indexOfTopLevelItem(item)] : std::nullopt)
            m_model.choose(*topic);
    });
    connect(&model, &AuditModel::shownChanged, this, [this] { refresh(); });
    refresh();
}

void TopicList::addHeading(const QString& title) {
    auto* item = new QTreeWidgetItem(this);
    item->setFlags(Qt::NoItemFlags);
    auto* heading = new Label(title, TextStyle::Heading, TextColour::Quiet, Label::Fit::Line);
    heading->setContentsMargins(kUnit / 2, m_topics.empty() ? 0 : kUnit, 0, 0);
    setItemWidget(item, 0, heading);
    m_topics.emplace_back();
}

void TopicList::addTopic(const AuditTopic& topic, const std::string& title, Index count, std::optional<Tone> tone) {
    auto* item = new QTreeWidgetItem(this, {qs(title)});
    item->setData(0, OutcomeDelegate::kRightTextRole, QString::number(count));
    item->setToolTip(0, plainToolTip(qs(title)));
    if (tone)
        item->setData(0, OutcomeDelegate::kToneRole, static_cast<int>(*tone));
    m_topics.emplace_back(topic);
}

void TopicList::fill(const Audit& audit) {
    // More rows than this would take the list a noticeable time to build.
    constexpr Index kMostClasses = 2000;
    using Type = AuditTopic::Type;
    const Dataset& dataset = *audit.dataset;
    if (!audit.findings.empty())
        addHeading(tr("Findings"));
    for (const Finding& finding : audit.findings) {
        const CaseGroup& group = audit.groupOf(finding);
        addTopic({Type::Finding, group.label}, group.label, std::ssize(group.cases), toneOf(finding));
    }
    addHeading(tr("Browse"));
    for (std::int32_t split = 0; split < std::ssize(dataset.splits); ++split)
        addTopic({.number = split}, dataset.splits[split].name, std::ssize(dataset.itemsOfSplit(split)));
    if (dataset.boxFormat && m_model.withoutObjects() > 0)
        addTopic({Type::NoObjects}, "No objects", m_model.withoutObjects());
    Index listed = 0;
    for (const ClassCount& one : audit.classes) {
        if (one.total() == 0 || listed == kMostClasses)
            continue;
        if (listed++ == 0)
            addHeading(tr("Classes"));
        addTopic({.type = Type::Class, .number = one.id}, one.name, one.total());
    }
}

void TopicList::refresh() {
    const QSignalBlocker quiet(this);
    if (std::exchange(m_listed, m_model.audit()) != m_model.audit()) {
        clear();
        m_topics.clear();
        if (m_listed != nullptr)
            fill(*m_listed);
    }
    setCurrentItem(
        topLevelItem(static_cast<int>(std::ranges::find(m_topics, std::optional(m_model.topic())) - m_topics.begin())));
}

} // namespace ti::ui
