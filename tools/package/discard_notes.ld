/* What the system's start-up objects say of how they were compiled: 2 KB that nothing reads. */
SECTIONS {
  /DISCARD/ : { *(.comment .gnu.build.attributes*) }
} INSERT AFTER .text;
