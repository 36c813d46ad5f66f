#pragma once

#include "Configuration.h"
#include "ProgramInputs.h"

namespace osg::pipeline
{
/// Keeps the variant of an application's Program in step with the state. An unchanged state costs a few comparisons.
class VariantChooser
{
public:
    VariantChooser();

    void noteChanges(PartSet parts) { _changed |= parts; }
    /// The application's GL_PROGRAM_POINT_SIZE.
    void setProgramPointSize(bool enabled);
    bool programPointSize() const { return _programPointSize; }

    /// Puts the right variant in use, as the State's last applied program object, and returns its data.
    ProgramVariant& choose(State& state, ProgramVariant& current, DrawKind draw, unsigned specialization);
    void clear() { _chosen = nullptr; }

private:
    Configuration _configuration;
    PartSet _changed = ~PartSet(0);
    bool _programPointSize = false;
    ref_ptr<ProgramInputs> _chosen;
};
} // namespace osg::pipeline
