#pragma once

#include "core/rules/rule_kind.hpp"

#include <QStringList>

#include <functional>

class QWidget;

namespace ti::ui {

/// Hears the rule's new text. Empty is no rule.
using OnRuleEdit = std::function<void(const QString& text)>;

/// The control that suits a rule, set to its text. `otherTensors` are those that a mask can be for.
[[nodiscard]] QWidget* controlFor(RuleKey key, const QString& text, const QStringList& otherTensors,
                                  const OnRuleEdit& onEdit);
/// What the form calls it.
[[nodiscard]] QString labelOf(RuleKey key);

} // namespace ti::ui
