#pragma once

#include "Session.h"

#include <functional>

namespace osgDB::dotosg
{

/// Reads records for one Input, and passes over whatever no wrapper takes.
class Reading : public Session
{
public:
    static Reading& of(Input& input) { return *input._reading; }

    /// The object of the record or "Use" at the current token, if it is of the wanted class. The caller owns it.
    osg::Object* read(Input& in, const basic_type_wrapper& wanted);
    /// Every object up to the end of the input.
    std::vector<osg::ref_ptr<osg::Object>> readAll(Input& in);
    /// Leaves out the field or record at the current token. `parent` may be null, or get an unknown node's children.
    void passOver(Input& in, osg::Group* parent);

    void fail(Input& in, const std::string& cause);
    void warn(Input& in, const std::string& text);

    /// Whether the wrappers are being called for the first time for the innermost record.
    bool isFirstPass() const { return !_records.empty() && _records.back().isFirstPass; }
    /// Runs the action at the end of the innermost record. It replaces an earlier one with the same key.
    void later(std::string_view key, std::function<void()> action);

    std::unordered_set<std::string> missingImages;
    /// The longest chain that ends in each callback.
    std::unordered_map<const osg::Object*, std::size_t> chainLengths;

private:
    struct OpenRecord
    {
        bool isStandIn = false;
        bool isFirstPass = true;
        bool hasLabel = false;
        std::vector<std::pair<std::string_view, std::function<void()>>> actions;
    };

    osg::Object* reuse(Input& in, const basic_type_wrapper& wanted);
    osg::ref_ptr<osg::Object> readRecord(Input& in, const Plan& plan, bool isStandIn);
    void readFields(Input& in, const Plan& plan, osg::Object& object);
    void readLabel(Input& in, osg::Object& object);
    void passOverUse(Input& in, osg::Group* parent);
    void passOverRecord(Input& in, osg::Group* parent);
    void skipBlock(Input& in);
    bool inStandIn() const { return !_records.empty() && _records.back().isStandIn; }

    std::vector<OpenRecord> _records;
    std::unordered_set<std::string> _labelsPassedOver;
    std::unordered_set<const osg::Object*> _standIns;
    /// The count of tokens passed just after the last one that was left out.
    std::size_t _endOfLastGap = ~std::size_t(0);
};

} // namespace osgDB::dotosg
