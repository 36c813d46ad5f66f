#include <osg/ApplicationUsage>

#include "osg/util/Text.h"

#include <osg/os_utils>

namespace osg
{

namespace
{

constexpr std::size_t usageGap = 2;

void addUsageEntry(ApplicationUsage::UsageMap& entries, ApplicationUsage::UsageMap& defaults, const std::string& name,
                   const std::string& explanation, const std::string& defaultValue)
{
    entries[name] = explanation;
    if (!defaultValue.empty()) defaults[name] = defaultValue;
}

/// Appends the label, and the explanation wrapped between `column` and `width`.
void appendUsageEntry(std::string& out, const std::string& label, const std::string& explanation, std::size_t column,
                      std::size_t width)
{
    std::string line = std::string(usageGap, ' ') + label;
    const auto endLine = [&] {
        out += line + '\n';
        line.clear();
    };

    if (line.size() + usageGap > column) endLine();
    for (const std::string& paragraph : text::split(explanation, "\n"))
    {
        for (const std::string& word : text::split(paragraph))
        {
            if (line.size() > column && line.size() + 1 + word.size() > width) endLine();
            line.resize(std::max(column, line.size() + 1), ' ');
            line += word;
        }
        endLine();
    }
    if (!line.empty()) endLine();
}

std::string nameOfKey(int key)
{
    // The codes are those of osgGA::GUIEventAdapter, which are X11's.
    constexpr int escape = 0xFF1B, f1 = 0xFFBE, f35 = 0xFFE0;
    if (key == ' ') return "Space";
    if (key > ' ' && key <= '~') return {static_cast<char>(key)};
    if (key == escape) return "Escape";
    if (key >= f1 && key <= f35) return 'F' + std::to_string(key - f1 + 1);
    char digits[16];
    return "0x" + std::string(digits, std::to_chars(digits, digits + sizeof digits, key, 16).ptr);
}

} // namespace

ApplicationUsage* ApplicationUsage::instance()
{
    static ApplicationUsage* const shared = [] {
        auto* usage = new ApplicationUsage;
        usage->ref();
        return usage;
    }();
    return shared;
}

ApplicationUsage::ApplicationUsage() = default;
ApplicationUsage::ApplicationUsage(const std::string& commandLineUsage) : _commandLineUsage(commandLineUsage) {}
ApplicationUsage::~ApplicationUsage() = default;

void ApplicationUsage::addUsageExplanation(Type type, const std::string& option, const std::string& explanation)
{
    if (type == COMMAND_LINE_OPTION) addCommandLineOption(option, explanation);
    if (type == ENVIRONMENTAL_VARIABLE) addEnvironmentalVariable(option, explanation);
    if (type == KEYBOARD_MOUSE_BINDING) addKeyboardMouseBinding(option, explanation);
}

void ApplicationUsage::addCommandLineOption(const std::string& option, const std::string& explanation,
                                            const std::string& defaultValue)
{
    addUsageEntry(_commandLineOptions, _commandLineOptionsDefaults, option, explanation, defaultValue);
}

void ApplicationUsage::addEnvironmentalVariable(const std::string& option, const std::string& explanation,
                                                const std::string& defaultValue)
{
    addUsageEntry(_environmentalVariables, _environmentalVariablesDefaults, option, explanation, defaultValue);
}

void ApplicationUsage::addKeyboardMouseBinding(const std::string& prefix, int key, const std::string& explanation)
{
    if (key != 0) addKeyboardMouseBinding(prefix + nameOfKey(key), explanation);
}

void ApplicationUsage::addKeyboardMouseBinding(int key, const std::string& explanation)
{
    addKeyboardMouseBinding("", key, explanation);
}

void ApplicationUsage::addKeyboardMouseBinding(const std::string& option, const std::string& explanation)
{
    _keyboardMouse[option] = explanation;
}

void ApplicationUsage::getFormattedString(std::string& text, const UsageMap& entries, unsigned int widthOfOutput,
                                          bool showDefaults, const UsageMap& defaults)
{
    // A few long labels get a line of their own, so that they do not squeeze every explanation.
    std::size_t column = 2 * usageGap;
    for (const auto& entry : entries)
        if (const std::size_t needed = entry.first.size() + 2 * usageGap; needed <= widthOfOutput * 2 / 5)
            column = std::max(column, needed);

    for (const auto& [label, explanation] : entries)
    {
        const auto initial = defaults.find(label);
        const bool hasDefault = showDefaults && initial != defaults.end() && !initial->second.empty();
        appendUsageEntry(text, label, hasDefault ? explanation + " [" + initial->second + "]" : explanation, column,
                         widthOfOutput);
    }
}

void ApplicationUsage::write(std::ostream& output, const UsageMap& entries, unsigned int widthOfOutput,
                             bool showDefaults, const UsageMap& defaults)
{
    std::string formatted;
    getFormattedString(formatted, entries, widthOfOutput, showDefaults, defaults);
    output << formatted << std::endl;
}

void ApplicationUsage::write(std::ostream& output, unsigned int type, unsigned int widthOfOutput, bool showDefaults)
{
    const auto section = [&](Type kind, const char* title, const UsageMap& entries, const UsageMap& defaults) {
        if (!(type & kind) || entries.empty()) return;
        output << title << ":\n";
        write(output, entries, widthOfOutput, showDefaults, defaults);
    };
    output << "Usage: " << _commandLineUsage << std::endl;
    section(COMMAND_LINE_OPTION, "Options", _commandLineOptions, _commandLineOptionsDefaults);
    section(ENVIRONMENTAL_VARIABLE, "Environmental Variables", _environmentalVariables,
            _environmentalVariablesDefaults);
    section(KEYBOARD_MOUSE_BINDING, "Keyboard and Mouse Bindings", _keyboardMouse, UsageMap());
}

void ApplicationUsage::writeEnvironmentSettings(std::ostream& output)
{
    UsageMap settings;
    for (const auto& entry : _environmentalVariables)
    {
        const std::string name = entry.first.substr(0, entry.first.find_first_of(text::whitespace));
        if (!getEnvVar(name.c_str(), settings[name])) settings[name] = "[not set]";
    }
    output << "Current Environment Settings:\n";
    write(output, settings);
}

ApplicationUsageProxy::ApplicationUsageProxy(ApplicationUsage::Type type, const std::string& option,
                                             const std::string& explanation)
{
    ApplicationUsage::instance()->addUsageExplanation(type, option, explanation);
}

} // namespace osg
