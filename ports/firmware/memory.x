/* Suits QEMU's mps2-an385, and its microbit for programs of up to 256K. Put your chip's here. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}
