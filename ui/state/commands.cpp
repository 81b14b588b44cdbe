#include "ui/state/commands.hpp"

#include <array>

namespace ti::ui {
namespace {

using C = Command;
using enum Needs;
using Info = CommandInfo;
constexpr bool kCheck = true;
constexpr bool kPlain = false;
constexpr bool kGroup = true;

constexpr std::array kTable{
    Info{C::Open, "&File", "&Open...", "Ctrl+O", Nothing},
    Info{C::OpenDump, "&File", "Open as raw &dump...", "Ctrl+Shift+O", Nothing},
    Info{C::Paste, "&File", "&Paste picture or path", "Ctrl+V", Nothing},
    Info{C::Samples, "&File", "Sa&mples", "Ctrl+G", Nothing},
    Info{C::Reload, "&File", "&Reload", "F5", Document},
    Info{C::SavePng, "&File", "&Save picture as PNG...", "Ctrl+S", TensorPage, kPlain, kGroup},
    Info{C::ExportNpy, "&File", "&Export tensor as .npy...", "Ctrl+E", Document},
    Info{C::ExportHtml, "&File", "Export &HTML page...", "Ctrl+Shift+E", Document},
    Info{C::NextFile, "&File", "Next file", "PgDown", Document, kPlain, kGroup},
    Info{C::PreviousFile, "&File", "Previous file", "PgUp", Document},
    Info{C::FindEntry, "&File", "&Find file or entry", "Ctrl+F", Document},
    Info{C::Close, "&File", "&Close", "Ctrl+W", Document, kPlain, kGroup},
    Info{C::CloseAll, "&File", "Close &all", "Ctrl+Shift+W", Document},
    Info{C::Cancel, "&File", "Cancel work or dismiss", "Esc", Nothing},
    Info{C::Quit, "&File", "&Quit", "Ctrl+Q", Nothing},
    Info{C::Corrected, "&View", "&Corrected", "1", TensorPage, kCheck},
    Info{C::AsStored, "&View", "&As stored", "2", TensorPage, kCheck},
    Info{C::Stretched, "&View", "&Stretched", "3", TensorPage, kCheck},
    Info{C::BeforeAfter, "&View", "Fault beside its &fix", "F", TensorPage, kCheck},
    Info{C::NextChannel, "&View", "Next c&hannel", "C", TensorPage, kPlain, kGroup},
    Info{C::NextColourMap, "&View", "Next colour &map", "M", TensorPage},
    Info{C::MarkRange, "&View", "Mark &out-of-range values", "O", TensorPage, kCheck},
    Info{C::ApplyExif, "&View", "Apply &EXIF orientation", "E", TensorPage, kCheck},
    Info{C::Overlay, "&View", "Lay a label map o&ver it...", "V", TensorPage},
    Info{C::ContactSheet, "&View", "Contact sheet", "G", TensorPage, kCheck, kGroup},
    Info{C::NextItem, "&View", "&Next item", "Right", Picture},
    Info{C::PreviousItem, "&View", "&Previous item", "Left", Picture},
    Info{C::ZoomIn, "&View", "Zoom in", "+; =", Picture, kPlain, kGroup},
    Info{C::ZoomOut, "&View", "Zoom out", "-", Picture},
    Info{C::ZoomFit, "&View", "Fit to window", "0", Picture},
    Info{C::ZoomActual, "&View", "One pixel per element", "9", Picture},
    Info{C::LogCounts, "&View", "&Log counts", "Y", Picture, kCheck, kGroup},
    Info{C::NextScope, "&View", "Histogram of tensor or item", "H", TensorPage},
    Info{C::Dark, "&View", "&Dark palette", "Ctrl+Shift+D", Nothing, kCheck, kGroup},
    Info{C::NextLayout, "Rea&ding", "Next &layout", "L", Picture},
    Info{C::OtherOrder, "Rea&ding", "Same memory, &other order", "X", Picture, kCheck},
    Info{C::SwapChannels, "Rea&ding", "RGB or &BGR", "B", Picture},
    Info{C::ResetReading, "Rea&ding", "&Back to the inferred reading", "R", Picture},
    Info{C::AdjustDump, "Rea&ding", "Adjust raw &dump...", "Ctrl+D", Document, kPlain, kGroup},
    Info{C::NextFinding, "&Report", "Go to &next finding", "N", TensorPage},
    Info{C::CopyFix, "&Report", "Copy the &fix", "Ctrl+Shift+C", Document},
    Info{C::CopyReport, "&Report", "Copy the &report", "Ctrl+Shift+R", Document},
    Info{C::NextDialect, "&Report", "Next code &language", "K", Document},
    Info{C::NextTarget, "&Report", "Next &target", "T", TensorPage},
    Info{C::Expectations, "&Report", "Set &expectations", "Ctrl+L", TensorPage},
    Info{C::CompareFile, "&Compare", "Compare with a &file...", "Ctrl+K", Document},
    Info{C::CompareOpen, "&Compare", "Compare with an &open tensor...", "A", Document},
    Info{C::SwapSides, "&Compare", "&Swap A and B", "S", ComparePage},
    Info{C::EndComparison, "&Compare", "&End comparison", "Ctrl+Shift+K", ComparePage},
    Info{C::SideBySide, "&Compare", "Side by side", "1", ComparePage, kCheck, kGroup},
    Info{C::Wipe, "&Compare", "&Wipe", "2", ComparePage, kCheck},
    Info{C::Flicker, "&Compare", "F&licker", "3", ComparePage, kCheck},
    Info{C::Difference, "&Compare", "&Difference", "4", ComparePage, kCheck},
    Info{C::UndoNext, "&Compare", "Undo the &next cause", "U", ComparePage, kPlain, kGroup},
    Info{C::UndoAll, "&Compare", "Undo &all causes, or none", "Shift+U", ComparePage},
    Info{C::OpenContract, "Con&tract", "&Open contract or model config...", "Ctrl+Shift+T", Nothing},
    Info{C::Preset, "Con&tract", "Use a &preset...", "Ctrl+P", Nothing},
    Info{C::LearnContract, "Con&tract", "&Create from this file...", "Ctrl+N", Document},
    Info{C::LearnFromAll, "Con&tract", "Create from a&ll open files...", "Ctrl+Shift+N", Document},
    Info{C::EditContract, "Con&tract", "&Edit...", "Ctrl+T", Contract, kPlain, kGroup},
    Info{C::SaveContract, "Con&tract", "&Save as...", "Ctrl+Shift+S", Contract},
    Info{C::RemoveContract, "Con&tract", "Stop &using it", "Ctrl+Shift+X", Contract},
    Info{C::ShowMasks, "Con&tract", "Draw &masks", "Shift+M", TensorPage, kCheck},
    Info{C::Audit, "Con&tract", "&Audit a folder...", "Ctrl+Shift+A", Nothing, kPlain, kGroup},
    Info{C::Keys, "&Help", "&Keys and mouse", "F1", Nothing},
    Info{C::About, "&Help", "&About", "Shift+F1", Nothing},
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
