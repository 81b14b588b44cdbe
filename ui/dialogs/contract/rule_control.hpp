#pragma once

#include "core/rules/rule_kind.hpp"

#include <QStringList>

#include <functional>

class QWidget;

namespace ti::ui {

/// Receives the rule's new text, which is empty if the user has removed the rule.
using OnRuleEdit = std::function<void(const QString& text)>;

/// The control that suits a rule, set to its text. `otherTensors` are those that a mask can be for.
[[nodiscard]] QWidget* controlFor(RuleKey key, const QString& text, const QStringList& otherTensors,
                                  const OnRuleEdit& onEdit);
/// Returns the rule's label in the form.
[[nodiscard]] QString labelOf(RuleKey key);

} // namespace ti::ui
