/* write_plan.h - a scope as it is to be written: downgraded, named and stripped of defaults, so
 * that an encoding has only to print it. A plan borrows from its scene. */
#ifndef WH_WRITER_WRITE_PLAN_H
#define WH_WRITER_WRITE_PLAN_H

#include "writer/downgrade.h"
#include "writer/write.h"

typedef struct wh_planned_node wh_planned_node;
typedef struct wh_planned_proto wh_planned_proto;
typedef WH_LIST(wh_planned_node *) wh_planned_nodes;

/* A declaration, a value, an IS, or several of these at once. */
typedef struct {
    const char *prefix, *name, *suffix; /* as in set_, translation and _changed */
    whirl_type type;                    /* of `value` */
    const char *declared_type;          /* NULL unless this declares the field */
    whirl_access access;
    bool has_value;
    bool is_code; /* a Script's url */
    const char *is;
    wh_planned_nodes nodes; /* the value of a node field */
    wh_value value;
} wh_planned_field;

typedef WH_LIST(wh_planned_field) wh_planned_fields;

struct wh_planned_node {
    const wh_node *original, *node; /* as it was, and as it is written */
    const wh_planned_proto *proto;  /* of an instance */
    wh_string name;
    bool needs_name;
    bool printed; /* from then on it is a USE */
    wh_planned_fields fields;
};

typedef struct {
    wh_planned_node *nodes[2];
    const char *fields[2];
} wh_planned_route;

typedef struct {
    wh_statement_kind kind;
    const char *words[4];
} wh_planned_statement;

typedef struct {
    WH_LIST(wh_planned_proto *) protos;
    wh_planned_nodes roots, all; /* the second owns them */
    WH_LIST(wh_planned_route) routes;
    WH_LIST(wh_planned_statement) statements; /* IMPORT, EXPORT and their ROUTEs */
} wh_planned_scope;

struct wh_planned_proto {
    const wh_proto *original;
    wh_string name;
    wh_planned_fields fields;
    wh_mf urls;
    wh_planned_scope body;
};

typedef struct {
    int x3d_version;
    const char *profile;
    const char *generator;              /* a program that VRML97's header line must name, or NULL */
    WH_LIST(wh_planned_statement) head; /* COMPONENT, UNIT and META, in that order */
    wh_planned_scope top;
    WH_LIST(wh_planned_proto *) all_protos;
    wh_map built_in_types; /* those in use, by name */
    size_t named_files;    /* local files that it loads itself */
    wh_downgrader downgrader;
} wh_write_plan;

/* False with an error in the scene's diag. The plan must be freed either way. */
bool wh_write_plan_make(wh_write_plan *plan, wh_scene *scene, const wh_scope *scope,
                        const wh_write_options *options);
void wh_write_plan_free(wh_write_plan *plan);

/* For wh_write_plan_make(): gives each node and PROTO a name that is legal, and its own. */
WH_MUST_CHECK bool wh_write_plan_name(wh_write_plan *plan, const wh_scope *scope,
                                      const wh_write_options *options, wh_diag *diag);
/* Likewise: has the file name the program whose rule for copies its Scripts follow. */
WH_MUST_CHECK bool wh_write_plan_copies(wh_write_plan *plan, const wh_scope *scope,
                                        wh_format format, wh_diag *diag);

#endif
