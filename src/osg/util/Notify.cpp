#include <osg/Notify>

#include "osg/util/Text.h"

#include <osg/ApplicationUsage>
#include <osg/os_utils>
#include <osg/ref_ptr>

#include <cstdio>
#include <mutex>
#include <sstream>
#include <unordered_set>
#include <utility>

namespace osg
{

namespace
{

const ApplicationUsageProxy
    notifyUsage(ApplicationUsage::ENVIRONMENTAL_VARIABLE, "OSG_NOTIFY_LEVEL <mode>",
                "The least severe messages to show: ALWAYS, FATAL, WARN, NOTICE, INFO, DEBUG_INFO or DEBUG_FP");

NotifySeverity levelFromEnvironment()
{
    static constexpr std::pair<std::string_view, NotifySeverity> levels[] = {
        {"always", ALWAYS},     {"fatal", FATAL},      {"warn", WARN}, {"notice", NOTICE},
        {"debug_fp", DEBUG_FP}, {"debug", DEBUG_INFO}, {"info", INFO}};

    const std::string wanted = getEnvVar("OSG_NOTIFY_LEVEL");
    if (wanted.empty()) return NOTICE;
    for (const auto& [word, level] : levels)
        if (text::lowerCase(wanted).find(word) != std::string::npos) return level;

    // The notify stream cannot be used while it is being set up.
    std::fprintf(stderr,
                 "OSG_NOTIFY_LEVEL is \"%s\", but must be ALWAYS, FATAL, WARN, NOTICE, INFO, DEBUG_INFO or DEBUG_FP\n",
                 wanted.c_str());
    return NOTICE;
}

struct NotifySettings
{
    std::atomic<NotifySeverity> level{levelFromEnvironment()};
    std::recursive_mutex mutex;
    ref_ptr<NotifyHandler> handler = new StandardNotifyHandler;
};

NotifySettings& notifySettings()
{
    // Never deleted: static destructors may write messages.
    static auto* settings = new NotifySettings;
    return *settings;
}

/// One thread's unfinished message.
class MessageStream : private std::stringbuf
{
public:
    MessageStream() { _shown.imbue(std::locale::classic()); }
    ~MessageStream() override { deliver(); }

    std::ostream& select(NotifySeverity severity)
    {
        if (!isNotifyEnabled(severity)) return _dropped;
        if (severity != _severity) deliver();
        _severity = severity;
        _shown.clear();
        return _shown;
    }

private:
    int sync() override
    {
        deliver();
        return 0;
    }

    void deliver()
    {
        const std::string message = str();
        if (message.empty()) return;
        str("");

        NotifySettings& settings = notifySettings();
        const std::lock_guard lock(settings.mutex);
        if (const ref_ptr<NotifyHandler> handler = settings.handler) handler->notify(_severity, message.c_str());
    }

    NotifySeverity _severity = NOTICE;
    std::ostream _shown{this};
    std::ostream _dropped{nullptr};
};

// A plain pointer stays usable after the thread's destructors have run, when static destructors may still write.
thread_local MessageStream* threadMessages = nullptr;

struct ThreadMessagesOwner
{
    ~ThreadMessagesOwner() { delete std::exchange(threadMessages, nullptr); }
};

} // namespace

bool initNotifyLevel()
{
    notifySettings();
    return true;
}

void setNotifyLevel(NotifySeverity severity) { notifySettings().level = severity; }
NotifySeverity getNotifyLevel() { return notifySettings().level; }
bool isNotifyEnabled(NotifySeverity severity) { return severity <= getNotifyLevel(); }

std::ostream& notify(NotifySeverity severity)
{
    if (!threadMessages)
    {
        thread_local const ThreadMessagesOwner owner;
        threadMessages = new MessageStream;
    }
    return threadMessages->select(severity);
}

void setNotifyHandler(NotifyHandler* handler)
{
    const std::lock_guard lock(notifySettings().mutex);
    notifySettings().handler = handler;
}

NotifyHandler* getNotifyHandler()
{
    const std::lock_guard lock(notifySettings().mutex);
    return notifySettings().handler.get();
}

void StandardNotifyHandler::notify(NotifySeverity severity, const char* message)
{
    std::fputs(message, severity <= WARN ? stderr : stdout);
}

} // namespace osg
