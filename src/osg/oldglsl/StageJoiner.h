#pragma once

#include "Declarations.h"
#include "Target.h"
#include "Unit.h"

namespace osg::oldglsl
{
/// The components that each uniform starts with, by its name in the translated source.
using InitialValues = std::map<std::string, std::vector<double>>;

/// Makes one source of all those of a stage, which is the only form that ES takes. What several declare is declared
/// once, and no source sees the macros of another.
class StageJoiner
{
public:
    /// The initialisers that the source cannot keep go to `initialValues`.
    StageJoiner(Shader::Type stage, const Target& target, InitialValues& initialValues)
        : _stage(stage), _target(target), _initialValues(initialValues)
    {}

    void add(const std::string& source);
    const std::string& text() const { return _text; }

private:
    void takeInitializers(TokenEditor& tokens, const Declaration& declaration, const Macros& macros);
    void locateOutput(TokenEditor& tokens, const Declaration& declaration);
    void eraseRepeats(TokenEditor& tokens, const Declaration& declaration) const;

    Shader::Type _stage;
    const Target& _target;
    InitialValues& _initialValues;
    std::set<std::string, std::less<>> _declared;
    unsigned _nextOutput = 0;
    std::string _text;
};
} // namespace osg::oldglsl
