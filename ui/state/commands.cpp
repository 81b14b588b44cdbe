#include "ui/state/commands.hpp"

#include <array>

namespace ti::ui {
namespace {

using C = Command;
using Info = CommandInfo;
constexpr bool kCheck = true;
constexpr bool kPlain = false;
constexpr bool kGroup = true;

constexpr std::array kTable{
    Info{C::Open, "&File", "&Open...", "Ctrl+O", Needs::Nothing},
    Info{C::OpenDump, "&File", "Open as raw &dump...", "Ctrl+Shift+O", Needs::Nothing},
    Info{C::Paste, "&File", "&Paste picture or path", "Ctrl+V", Needs::Nothing},
    Info{C::Samples, "&File", "Sa&mples", "Ctrl+G", Needs::Nothing},
    Info{C::Reload, "&File", "&Reload", "F5", Needs::Document},
    Info{C::SavePng, "&File", "&Save picture as PNG...", "Ctrl+S", Needs::TensorPage, kPlain, kGroup},
    Info{C::ExportNpy, "&File", "&Export tensor as .npy...", "Ctrl+E", Needs::Document},
    Info{C::ExportHtml, "&File", "Export &HTML page...", "Ctrl+Shift+E", Needs::Document},
    Info{C::NextFile, "&File", "Next file", "PgDown", Needs::Document, kPlain, kGroup},
    Info{C::PreviousFile, "&File", "Previous file", "PgUp", Needs::Document},
    Info{C::FindEntry, "&File", "&Find file or entry", "Ctrl+F", Needs::Document},
    Info{C::Close, "&File", "&Close", "Ctrl+W", Needs::Document, kPlain, kGroup},
    Info{C::CloseAll, "&File", "Close &all", "Ctrl+Shift+W", Needs::Document},
    Info{C::Cancel, "&File", "Cancel work or dismiss", "Esc", Needs::Nothing},
    Info{C::Quit, "&File", "&Quit", "Ctrl+Q", Needs::Nothing},
    Info{C::Corrected, "&View", "&Corrected", "1", Needs::TensorPage, kCheck},
    Info{C::AsStored, "&View", "&As stored", "2", Needs::TensorPage, kCheck},
    Info{C::Stretched, "&View", "&Stretched", "3", Needs::TensorPage, kCheck},
    Info{C::BeforeAfter, "&View", "Fault beside its &fix", "F", Needs::TensorPage, kCheck},
    Info{C::NextChannel, "&View", "Next c&hannel", "C", Needs::TensorPage, kPlain, kGroup},
    Info{C::NextColourMap, "&View", "Next colour &map", "M", Needs::TensorPage},
    Info{C::MarkRange, "&View", "Mark &out-of-range values", "O", Needs::TensorPage, kCheck},
    Info{C::ApplyExif, "&View", "Apply &EXIF orientation", "E", Needs::TensorPage, kCheck},
    Info{C::Overlay, "&View", "Lay a label map o&ver it...", "V", Needs::TensorPage},
    Info{C::ContactSheet, "&View", "Contact sheet", "G", Needs::TensorPage, kCheck, kGroup},
    Info{C::NextItem, "&View", "&Next item", "Right", Needs::Picture},
    Info{C::PreviousItem, "&View", "&Previous item", "Left", Needs::Picture},
    Info{C::ZoomIn, "&View", "Zoom in", "+; =", Needs::Picture, kPlain, kGroup},
    Info{C::ZoomOut, "&View", "Zoom out", "-", Needs::Picture},
    Info{C::ZoomFit, "&View", "Fit to window", "0", Needs::Picture},
    Info{C::ZoomActual, "&View", "One pixel per element", "9", Needs::Picture},
    Info{C::LogCounts, "&View", "&Log counts", "Y", Needs::Picture, kCheck, kGroup},
    Info{C::NextScope, "&View", "Histogram of tensor or item", "H", Needs::TensorPage},
    Info{C::Dark, "&View", "&Dark palette", "Ctrl+Shift+D", Needs::Nothing, kCheck, kGroup},
    Info{C::NextLayout, "Rea&ding", "Next &layout", "L", Needs::Picture},
    Info{C::OtherOrder, "Rea&ding", "Same memory, &other order", "X", Needs::Picture, kCheck},
    Info{C::SwapChannels, "Rea&ding", "RGB or &BGR", "B", Needs::Picture},
    Info{C::ResetReading, "Rea&ding", "&Back to the inferred reading", "R", Needs::Picture},
    Info{C::AdjustDump, "Rea&ding", "Adjust raw &dump...", "Ctrl+D", Needs::Document, kPlain, kGroup},
    Info{C::NextFinding, "&Report", "Go to &next finding", "N", Needs::TensorPage},
    Info{C::CopyFix, "&Report", "Copy the &fix", "Ctrl+Shift+C", Needs::Document},
    Info{C::CopyReport, "&Report", "Copy the &report", "Ctrl+Shift+R", Needs::Document},
    Info{C::NextDialect, "&Report", "Next code &language", "K", Needs::Document},
    Info{C::NextTarget, "&Report", "Next &target", "T", Needs::TensorPage},
    Info{C::Expectations, "&Report", "Set &expectations", "Ctrl+L", Needs::TensorPage},
    Info{C::CompareFile, "&Compare", "Compare with a &file...", "Ctrl+K", Needs::Document},
    Info{C::CompareOpen, "&Compare", "Compare with an &open tensor...", "A", Needs::Document},
    Info{C::SwapSides, "&Compare", "&Swap A and B", "S", Needs::ComparePage},
    Info{C::EndComparison, "&Compare", "&End comparison", "Ctrl+Shift+K", Needs::ComparePage},
    Info{C::SideBySide, "&Compare", "Side by side", "1", Needs::ComparePage, kCheck, kGroup},
    Info{C::Wipe, "&Compare", "&Wipe", "2", Needs::ComparePage, kCheck},
    Info{C::Flicker, "&Compare", "F&licker", "3", Needs::ComparePage, kCheck},
    Info{C::Difference, "&Compare", "&Difference", "4", Needs::ComparePage, kCheck},
    Info{C::UndoNext, "&Compare", "Undo the &next cause", "U", Needs::ComparePage, kPlain, kGroup},
    Info{C::UndoAll, "&Compare", "Undo &all causes, or none", "Shift+U", Needs::ComparePage},
    Info{C::CopyWholeFix, "&Compare", "Copy the code that undoes a&ll causes", "Ctrl+Shift+U", Needs::ComparePage},
    Info{C::OpenContract, "Con&tract", "&Open contract or model config...", "Ctrl+Shift+T", Needs::Nothing},
    Info{C::Preset, "Con&tract", "Use a &preset...", "Ctrl+P", Needs::Nothing},
    Info{C::LearnContract, "Con&tract", "&Create from this file...", "Ctrl+N", Needs::Document},
    Info{C::LearnFromAll, "Con&tract", "Create from a&ll open files...", "Ctrl+Shift+N", Needs::Document},
    Info{C::EditContract, "Con&tract", "&Edit...", "Ctrl+T", Needs::Contract, kPlain, kGroup},
    Info{C::SaveContract, "Con&tract", "&Save as...", "Ctrl+Shift+S", Needs::Contract},
    Info{C::RemoveContract, "Con&tract", "Stop &using it", "Ctrl+Shift+X", Needs::Contract},
    Info{C::ShowMasks, "Con&tract", "Draw &masks", "Shift+M", Needs::TensorPage, kCheck},
    Info{C::Audit, "Con&tract", "&Audit a folder...", "Ctrl+Shift+A", Needs::Nothing, kPlain, kGroup},
    Info{C::Keys, "&Help", "&Keys and mouse", "F1", Needs::Nothing},
    Info{C::About, "&Help", "&About", "Shift+F1", Needs::Nothing},
};

} // namespace

Commands::Commands() : m_actions(kTable.size()) {
    for (const CommandInfo& info : kTable) {
        auto* action = new QAction(info.text, this);
        action->setShortcuts(QKeySequence::listFromString(info.keys));
        action->setCheckable(info.checkable);
        action->setToolTip(action->iconText() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
        m_actions[static_cast<std::size_t>(info.command)] = action;
    }
}

std::span<const CommandInfo> Commands::table() {
    return kTable;
}

} // namespace ti::ui
