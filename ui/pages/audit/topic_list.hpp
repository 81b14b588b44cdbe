#pragma once

#include "ui/pages/audit/audit_model.hpp"

#include <QTreeWidget>

namespace ti::ui {

/// An audit's findings, and below them its splits and classes to browse.
class TopicList : public QTreeWidget {
public:
    explicit TopicList(AuditModel& model);

private:
    void refresh();
    void fill(const Audit& audit);
    void addHeading(const QString& title);
    void addTopic(const AuditTopic& topic, const std::string& title, Index count, std::optional<Tone> tone = {});

    AuditModel& m_model;
    const Audit* m_listed = nullptr;                 ///< Only compared, to spare a new list for another topic.
    std::vector<std::optional<AuditTopic>> m_topics; ///< One for each row; nothing for a heading.
};

} // namespace ti::ui
