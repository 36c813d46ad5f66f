#pragma once

#include <osg/Notify>
#include <osg/ref_ptr>

#include <string>
#include <vector>

namespace test
{

/// While it lives, collects what the libraries report at the given severity or worse, and prints none of it.
class CapturedMessages
{
public:
    explicit CapturedMessages(osg::NotifySeverity level = osg::NOTICE)
        : _previousHandler(osg::getNotifyHandler()), _previousLevel(osg::getNotifyLevel())
    {
        osg::setNotifyHandler(_collector.get());
        osg::setNotifyLevel(level);
    }

    ~CapturedMessages()
    {
        osg::setNotifyHandler(_previousHandler.get());
        osg::setNotifyLevel(_previousLevel);
    }

    CapturedMessages(const CapturedMessages&) = delete;
    CapturedMessages& operator=(const CapturedMessages&) = delete;

    const std::vector<std::string>& messages() const { return _collector->messages; }
    std::size_t size() const { return messages().size(); }
    bool empty() const { return messages().empty(); }
    void clear() { _collector->messages.clear(); }

    /// All the messages, joined.
    std::string text() const
    {
        std::string joined;
        for (const std::string& message : messages()) joined += message;
        return joined;
    }

    /// How many of the messages hold these words.
    int count(const std::string& words) const
    {
        int found = 0;
        for (const std::string& message : messages()) found += message.find(words) != std::string::npos;
        return found;
    }

    bool contains(const std::string& words) const { return count(words) > 0; }

private:
    struct Collector : osg::NotifyHandler
    {
        void notify(osg::NotifySeverity, const char* message) override
        {
            if (*message) messages.emplace_back(message);
        }
        std::vector<std::string> messages;
    };

    osg::ref_ptr<Collector> _collector = new Collector;
    osg::ref_ptr<osg::NotifyHandler> _previousHandler;
    osg::NotifySeverity _previousLevel;
};

} // namespace test
